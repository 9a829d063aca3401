import { useQuery } from "../api.js";
import { EventRow } from "../parts/events.js";
import { Empty, Pending } from "../parts/labels.js";
import { moment } from "../parts/words.js";
import { link } from "../route.js";
import { html, useLayoutEffect } from "../vendor/preact.js";

/**
 * Leads on to an event's place in its session. One that has none, such as an imported commit, is shown by itself.
 * @param {{params: import("../route.js").Params}} props
 */
export function EventPage({ params: { id = "" } }) {
  const { data, error, busy } = useQuery("events", { id: [id] });
  const event = busy ? undefined : data?.[0];
  useLayoutEffect(() => {
    if (event?.session) location.replace(link("sessions", { id: event.session, at: id }));
  }, [event?.id]);
  if (!data || busy || event?.session) return html`<${Pending} error=${error} />`;
  if (!event) return html`<${Empty} title="No such event">It was pruned or forgotten, or it happened on another machine.<//>`;
  return html`
    <div class="page">
      <p class="muted">${moment(event.time)} · <code>${event.id}</code></p>
      <ol class="events card"><${EventRow} key=${event.id} event=${event} whole signed /></ol>
    </div>`;
}

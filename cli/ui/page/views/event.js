import { useQuery } from "../api.js";
import { EventRow, Events } from "../parts/events.js";
import { Empty, Pending } from "../parts/labels.js";
import { moment } from "../parts/words.js";
import { html } from "../vendor/preact.js";

const AROUND = 3;

/**
 * One event in full, with what came before and after it in its session.
 * @param {{params: import("../route.js").Params}} props
 */
export function EventPage({ params }) {
  const { data, error } = useQuery("events", { id: [params.id] });
  const event = data?.[0];
  const near = event?.session && { session: event.session, k: AROUND + 1 };
  const before = useQuery("events", near ? { ...near, before: event.time } : null).data;
  const after = useQuery("events", near ? { ...near, after: event.time, order: "chronological" } : null).data;
  if (!data) return html`<${Pending} error=${error} />`;
  if (!event) return html`<${Empty} title="No such event">It was pruned or forgotten, or it happened on another machine.<//>`;
  const sides = { Before: before?.slice(0, AROUND).reverse(), After: after?.filter(({ id }) => id !== event.id) };
  return html`
    <div class="page">
      <p class="muted">${moment(event.time)} · <code>${event.id}</code></p>
      <ol class="events card"><${EventRow} key=${event.id} event=${event} whole signed /></ol>
      ${Object.entries(sides).map(([title, events]) => Boolean(events?.length) && html`<section><h3>${title}</h3><${Events} events=${events} /></section>`)}
    </div>`;
}

// Events as a timeline, and the ones that bear on a note.

import { useQuery } from "../api.js";
import { link } from "../route.js";
import { html, useState } from "../vendor/preact.js";
import { Badge, File, Origin, Pending } from "./labels.js";
import { clock, moment } from "./words.js";

/** @import { Event, Note } from "../shapes.js" */

const EXCERPT = { characters: 500, lines: 7 };
const CONTEXT_EVENTS = 4;

/** @param {{text: string, whole?: boolean}} props */
function Excerpt({ text, whole = false }) {
  const [open, setOpen] = useState(whole);
  const start = [...text.slice(0, 2 * EXCERPT.characters)].slice(0, EXCERPT.characters).join("").split("\n", EXCERPT.lines).join("\n");
  if (open || start === text) return html`<p class="text" dir="auto">${text}</p>`;
  return html`<p class="text" dir="auto">${start.trimEnd()}… <button class="more" onClick=${() => setOpen(true)}>Show all</button></p>`;
}

/** @param {{event: Event, whole?: boolean, signed?: boolean}} props */
export const EventRow = ({ event, whole, signed }) => html`
  <li class="event" data-kind=${event.kind}>
    <div class="line">
      <${Badge} of=${event.kind} /><${Badge} of=${event.status} />
      ${Boolean(event.exit) && html`<${Badge} of="error">exit ${event.exit}<//>`}
      ${event.path && html`<${File} path=${event.path} />`}
      <span class="end">
        ${signed ? html`<${Origin} of=${event} />`
          : html`<a class="muted" href=${link("event", { id: event.id })} title=${moment(event.time)}>${clock(event.time)}</a>`}
      </span>
    </div>
    ${event.text && html`<${Excerpt} text=${event.text} whole=${whole} />`}
    ${event.output && html`<details open=${whole}><summary>Output</summary><pre>${event.output}</pre></details>`}
  </li>`;

/** @param {{events: Event[], signed?: boolean}} props */
export const Events = ({ events, signed }) => html`
  <ol class="events">${events.map((event) => html`<${EventRow} key=${event.id} event=${event} signed=${signed} />`)}</ol>`;

/**
 * The events that a proposal cites or, if it cites none, what its session had just been doing.
 * @param {{of: Pick<Note, "events" | "session" | "time">, side?: string}} props
 */
export function Evidence({ of, side }) {
  const justAfter = new Date(Date.parse(of.time) + 1000).toISOString();
  const context = of.session ? { session: of.session, before: justAfter, kind: ["prompt", "reply", "command", "edit"], k: CONTEXT_EVENTS } : null;
  const { data, error, busy } = useQuery("events", of.events ? { id: of.events } : context);
  return html`
    <section class="evidence">
      <h3>${of.events || !data?.length ? "Evidence" : "What the session was doing"}${side && html`<span class="end">${side} note</span>`}</h3>
      ${busy || error ? html`<${Pending} error=${error} />`
        : data?.length ? html`<${Events} events=${data.toReversed()} signed />`
        : html`<p class="muted">${of.events || of.session ? "Its events are not on this machine." : "It came from no recorded session."}</p>`}
    </section>`;
}

/** @param {{note: Note}} props */
export function Staleness({ note }) {
  const stale = note.stale ?? [];
  const edits = useQuery("edits", { paths: stale.map(({ path }) => path), after: note.time }).data ?? [];
  return html`
    <section class="staleness">
      <h3>What changed</h3>
      <ul class="plain">
        ${stale.map(({ path, state }) => html`<li><${File} path=${path} /> ${state === "gone" ? "is gone" : "has changed"}</li>`)}
      </ul>
      ${edits.length > 0 && html`<${Events} events=${edits} signed />`}
    </section>`;
}

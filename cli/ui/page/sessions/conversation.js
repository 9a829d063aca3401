// A session's events in their order: what was said, with the tool calls between folded away.

import { useQuery } from "../api.js";
import { EventRow, Excerpt } from "../parts/events.js";
import { Pending } from "../parts/labels.js";
import { clock, count, day, dayKey, moment } from "../parts/words.js";
import { useRemembered } from "../place.js";
import { link } from "../route.js";
import { html } from "../vendor/preact.js";

/** @import { Event } from "../shapes.js" */
/** @typedef {{session: string, kinds: string[], at?: string}} Selection */

const PAGE = 200;
/** So many events on each side of the one that was asked for are loaded with it. */
const MARGIN = 30;
/** Who speaks in each kind of event, if it is not the assistant. */
const SPEAKERS = {
  prompt: "You", answer: "You", plan: "The plan that you approved", finding: "A subagent's result", message: "A subagent, a review or a program",
};
const CALLS = { command: "command", edit: "edit", read: "read", todo: "to-do" };

export const SAID = ["reply", ...Object.keys(SPEAKERS)];

/** @param {number} index */
const pageOf = (index) => Math.floor(Math.max(index, 0) / PAGE);

/** @param {Selection} selection */
export function Conversation(selection) {
  const { session, kinds, at } = selection;
  const { data, error } = useQuery("extent", selection);
  const [chosen, choose] = useRemembered(`pages ${session} ${kinds} ${at}`, /** @type {number[] | null} */ (null));
  if (!data) return html`<${Pending} error=${error} />`;
  if (data.total === 0) return html`<p class="muted">None in this session.</p>`;
  const end = pageOf(data.total - 1);
  const [first, last] = chosen ?? [pageOf(data.before - MARGIN), Math.min(pageOf(data.before + MARGIN), end)];
  const pages = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  return html`
    <div class="conversation">
      ${first > 0 && html`<button onClick=${() => choose([first - 1, last])}>Show earlier</button>`}
      ${pages.map((page) => html`<${Page} key=${page} selection=${selection} page=${page} isFirst=${page === first} />`)}
      ${last < end && html`
        <div class="line">
          <button onClick=${() => choose([first, last + 1])}>Show later</button>
          ${last + 1 < end && html`<a href=${link("sessions", { id: session, at: data.last })}>Go to the end</a>`}
        </div>`}
    </div>`;
}

/**
 * Gives each thing said a group of its own, and each run of tool calls on one day another.
 * @param {Event[]} events
 */
function toGroups(events) {
  /** @type {Event[][]} */
  const groups = [];
  events.forEach((event, i) => {
    const before = events[i - 1];
    const continues = before && !SAID.includes(before.kind) && !SAID.includes(event.kind) && dayKey(before.time) === dayKey(event.time);
    if (continues) groups[groups.length - 1].push(event);
    else groups.push([event]);
  });
  return groups;
}

/** @param {{selection: Selection, page: number, isFirst: boolean}} props */
function Page({ selection: { session, kinds, at }, page, isFirst }) {
  const overlap = page > 0 ? 1 : 0; // The event before the page tells whether a new day begins with it.
  const { data, error } = useQuery("events", { session, kind: kinds, order: "chronological", offset: page * PAGE - overlap, k: PAGE + overlap });
  if (!data) return html`<${Pending} error=${error} />`;
  const groups = toGroups(data.slice(overlap));
  return groups.map((events, i) => {
    const [event] = events;
    const before = groups[i - 1]?.[0] ?? (isFirst ? undefined : data[0]);
    return html`
      ${(!before || dayKey(before.time) !== dayKey(event.time)) && html`<h4 class="day">${day(event.time)}</h4>`}
      ${SAID.includes(event.kind) ? html`<${Said} key=${event.id} event=${event} sought=${event.id === at} />`
        : html`<${Calls} key=${event.id} events=${events} at=${at} unfolded=${kinds.length > 0} />`}`;
  });
}

/** @param {{event: Event, sought: boolean}} props */
const Said = ({ event, sought }) => html`
  <article id=${event.id} class=${sought ? "said sought" : "said"} data-kind=${event.kind}>
    <div class="line">
      <b>${Reflect.get(SPEAKERS, event.kind) ?? event.assistant ?? "The assistant"}</b>
      <a class="muted" href=${link("sessions", { id: event.session ?? "", at: event.id })} title=${moment(event.time)}>${clock(event.time)}</a>
    </div>
    ${event.output && html`<p class="muted">${event.output}</p>`}
    <${Excerpt} event=${event} whole=${sought || event.kind === "reply"} />
  </article>`;

/** @param {Event[]} events */
function summarise(events) {
  const kinds = Map.groupBy(events, ({ kind }) => Reflect.get(CALLS, kind) ?? "tool call");
  const failed = events.filter(({ exit }) => exit).length;
  const edited = new Set(kinds.get("edit")?.map(({ path }) => path?.split("/").pop()));
  const counts = [...kinds].map(([noun, all]) => count(all.length, noun)).join(", ");
  return [counts, failed > 0 && `${failed} failed`, [...edited].join(", ")].filter(Boolean).join(" · ");
}

/** @param {{events: Event[], at?: string, unfolded: boolean}} props */
function Calls({ events, at, unfolded }) {
  const [open, setOpen] = useRemembered(`calls ${events[0].id} ${unfolded}`, unfolded || events.some(({ id }) => id === at));
  return html`
    <details class="calls" open=${open} onToggle=${(/** @type {{target: HTMLDetailsElement}} */ event) => setOpen(event.target.open)}>
      <summary>${summarise(events)}</summary>
      ${open && html`
        <ol class="events">${events.map((event) => html`<${EventRow} key=${event.id} event=${event} sought=${event.id === at} whole=${event.id === at} />`)}</ol>`}
    </details>`;
}

// Events as a timeline, and the ones that bear on a note.

import { useQuery } from "../api.js";
import { useRemembered } from "../place.js";
import { link } from "../route.js";
import { html } from "../vendor/preact.js";
import { Age, Badge, File, Origin, Pending } from "./labels.js";
import { Markdown } from "./markdown.js";
import { clock, MARKDOWN_KINDS, moment } from "./words.js";

/** @import { Event, Note } from "../shapes.js" */

const EXCERPT = { characters: 500, lines: 7 };
const CONTEXT_EVENTS = 4;

/**
 * Returns a text that is one JSON object, as a reviewing subagent's result is, with a line for each field. Otherwise returns "".
 * @param {string} text
 */
function asIndentedJSON(text) {
  try {
    const value = text.startsWith("{") && JSON.parse(text);
    return value ? JSON.stringify(value, null, 2) : "";
  } catch {
    return "";
  }
}

/**
 * Returns as much of a text as an excerpt holds: its start or, if that lacks the words sought, the place where they are.
 * @param {string} text
 * @param {string} words
 */
function cut(text, words) {
  const from = (/** @type {number} */ at) =>
    [...text.slice(at, at + 2 * EXCERPT.characters)].slice(0, EXCERPT.characters).join("").split("\n", EXCERPT.lines).join("\n");
  const found = text.indexOf(words);
  const at = found < 0 || from(0).includes(words) ? 0 : found;
  const excerpt = from(at);
  const reachesEnd = at + excerpt.length === text.length;
  return (at > 0 ? "…" : "") + (reachesEnd ? excerpt : `${excerpt.trimEnd()}…`);
}

/**
 * @param {string} text
 * @param {string} words
 */
const withMarks = (text, words) => (words ? text.split(words).map((part, i) => [i > 0 && html`<mark>${words}</mark>`, part]) : text);

/** @param {{event: Event, whole?: boolean, quoted?: string}} props quoted is what a note may have taken from it */
export function Excerpt({ event: { id, kind, text = "" }, whole = false, quoted = "" }) {
  const [open, setOpen] = useRemembered(`excerpt ${id}`, whole);
  const words = quoted.replace(/\.$/, "");
  const json = MARKDOWN_KINDS.includes(kind) && asIndentedJSON(text);
  const full = json || text;
  const shown = open ? full : cut(full, words);
  return html`
    ${json ? html`<pre>${shown}</pre>`
      : MARKDOWN_KINDS.includes(kind) ? html`<${Markdown} source=${shown} />`
      : html`<p class="text" dir="auto">${withMarks(shown, words)}</p>`}
    ${shown !== full && html`<button class="more" onClick=${() => setOpen(true)}>Show all</button>`}`;
}

/** @param {{event: Event, whole?: boolean, signed?: boolean, sought?: boolean, quoted?: string}} props */
export const EventRow = ({ event, whole, signed, sought, quoted }) => html`
  <li class=${sought ? "event sought" : "event"} data-kind=${event.kind}>
    <div class="line">
      <${Badge} of=${event.kind} /><${Badge} of=${event.status} />
      ${Boolean(event.exit) && html`<${Badge} of="error">exit ${event.exit}<//>`}
      ${event.path && html`<${File} path=${event.path} />`}
      <span class="end">
        ${signed ? html`<${Origin} of=${event} at=${event.id} />`
          : html`<a class="muted" href=${link("event", { id: event.id })} title=${moment(event.time)}>${clock(event.time)}</a>`}
      </span>
    </div>
    ${event.text && html`<${Excerpt} event=${event} whole=${whole} quoted=${quoted} />`}
    ${event.output && html`<details open=${whole}><summary>Output</summary><pre>${event.output}</pre></details>`}
  </li>`;

/** @param {{events: Event[], quoted?: string}} props */
export const Events = ({ events, quoted }) => html`
  <ol class="events">${events.map((event) => html`<${EventRow} key=${event.id} event=${event} quoted=${quoted} signed />`)}</ol>`;

/**
 * The events that a proposal cites or, if it cites none, what its session had just been doing.
 * @param {{of: Pick<Note, "events" | "session" | "time"> & {summary?: string}, side?: string}} props
 */
export function Evidence({ of, side }) {
  const justAfter = new Date(Date.parse(of.time) + 1000).toISOString();
  const context = of.session ? { session: of.session, before: justAfter, kind: ["prompt", "reply", "command", "edit"], k: CONTEXT_EVENTS } : null;
  const { data, error, busy } = useQuery("events", of.events ? { id: of.events } : context);
  return html`
    <section class="evidence">
      <h3>${of.events || !data?.length ? "Evidence" : "What the session was doing"}${side && html`<span class="end">${side} note</span>`}</h3>
      ${busy || error ? html`<${Pending} error=${error} />`
        : data?.length ? html`<${Events} events=${data.toReversed()} quoted=${of.summary} />`
        : html`<p class="muted">${of.events || of.session ? "Its events are not on this machine." : "It came from no recorded session."}</p>`}
    </section>`;
}

/** @param {{note: Note}} props */
export function Staleness({ note }) {
  const stale = note.stale ?? [];
  const { data } = useQuery("edits", { id: note.id, paths: stale.map(({ path }) => path.replace(/[:#][^/]*$/, "")), written: note.time });
  return html`
    <section class="staleness">
      <h3>What changed${data && html`<span class="end">since it last held, <${Age} time=${data.since} /></span>`}</h3>
      <ul class="plain">
        ${stale.map(({ path, state }) => html`<li><${File} path=${path} /> ${state === "gone" ? "is gone" : "has changed"}</li>`)}
      </ul>
      ${stale.some(({ state }) => state === "gone") && html`<p class="warning">A note cannot be confirmed for a file that is gone. Edit its files, or retire it.</p>`}
      ${data && (data.events.length > 0 ? html`<${Events} events=${data.events} />` : html`<p class="muted">No assistant's edit is on record since then.</p>`)}
    </section>`;
}

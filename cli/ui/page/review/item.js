// One item of the queue, with what a person needs to decide on it.

import { useQuery } from "../api.js";
import { useKeys } from "../keys.js";
import { Versions } from "../parts/diff.js";
import { Evidence, Staleness } from "../parts/events.js";
import { Badge, Button, Origin } from "../parts/labels.js";
import { asTexts, NoteCard } from "../parts/note.js";
import { FIELD_TITLES } from "../parts/words.js";
import { link } from "../route.js";
import { html } from "../vendor/preact.js";

/** @import { Drift, Neighbour, Note, Proposal, Suspect } from "../shapes.js" */

/** @param {{acts: import("./acts.js").Act[]}} props */
export function Acts({ acts }) {
  useKeys(Object.fromEntries(acts.map(({ press, run }) => [press, run])));
  return acts.length > 0 && html`<div class="actions">${acts.map((act) => html`<${Button} ...${act} />`)}</div>`;
}

/**
 * The notes come before the evidence of either, so that a narrow window keeps them together.
 * @param {{suspect: Suspect}} props
 */
export function Conflict({ suspect }) {
  const sides = Object.entries({ Older: suspect.older, Newer: suspect.newer });
  return html`
    <div class="columns">${sides.map(([side, note]) => html`<div><h3>${side}</h3><${NoteCard} note=${note} /></div>`)}</div>
    <div class="columns">${sides.map(([side, note]) => html`<${Evidence} of=${note} side=${side} />`)}</div>`;
}

/** @param {{note: Proposal}} props */
export function Proposed({ note }) {
  const neighbours = useQuery("note", note.links || note.before?.links ? { id: note.before?.id ?? note.id } : null).data?.neighbours;
  return html`
    <div class="columns">
      <div>
        ${note.before ? html`<${Change} note=${note} before=${note.before} />`
          : html`<h3>${note.status === "proposed" ? "Proposed note" : "Stale note"}</h3><${NoteCard} note=${note} />`}
        <${Links} neighbours=${neighbours} />
      </div>
      <div>
        ${note.stale && !note.before && html`<${Staleness} note=${note} />`}
        <${Evidence} of=${note.before ? { session: note.session, time: note.time } : note} />
      </div>
    </div>`;
}

/** @param {{note: Proposal, before: Proposal}} props */
function Change({ note, before }) {
  const after = { ...note, status: note.change?.retire === undefined ? before.status : "retired" };
  return html`
    <h3>Proposed change <span class="end"><${Origin} of=${note} /></span></h3>
    ${note.change?.verdict && html`<p>The verdict <b>${note.change.verdict}</b> on a suspected conflict with this note.</p>`}
    ${note.change?.in_file && html`<p class="muted">The assistant made it in the note's file. Rejecting it puts the file back.</p>`}
    ${note.outdated ? html`<${Outdated} drifts=${note.outdated} before=${before} after=${after} />`
      : html`<${Versions} before=${asTexts(before)} after=${asTexts(after)} titles=${["Now", "Proposed"]} />`}
    <h3>The note now</h3>
    <${NoteCard} note=${before} />`;
}

/**
 * A change beside the text that it was proposed against, and what has become of that text.
 * @param {{drifts: Drift[], before: Note, after: Note}} props
 */
function Outdated({ drifts, before, after }) {
  /** @param {"then" | "now" | "proposed"} when */
  const drifted = (when) => Object.fromEntries(drifts.map((drift) => [FIELD_TITLES[drift.field], drift[when]]));
  return html`
    <p class="warning">The note has changed since this was proposed, so it cannot be approved as it is.</p>
    <${Versions} before=${{ ...asTexts(before), ...drifted("then") }} after=${{ ...asTexts(after), ...drifted("proposed") }} titles=${["Then", "Proposed"]} />
    <${Versions} before=${drifted("then")} after=${drifted("now")} titles=${["Then", "Now"]} />`;
}

/** @param {{neighbours?: Neighbour[]}} props */
export const Links = ({ neighbours }) => neighbours && html`
  <section class="links">
    <h3>Links</h3>
    <ul class="plain">
      ${neighbours.map(({ id, edge, direction, summary, status }) => {
        const other = html`<a href=${link("note", { id })}>${summary}</a> <${Badge} of=${status === "approved" ? "" : status} />`;
        return direction === "out" ? html`<li>This <b>${edge}</b> ${other}</li>` : html`<li>${other} <b>${edge}</b> this</li>`;
      })}
    </ul>
  </section>`;

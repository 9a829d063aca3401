// Where a session's work stands. What it took over from other sessions is kept apart from its own.

import { Badge, File } from "../parts/labels.js";
import { link } from "../route.js";
import { html } from "../vendor/preact.js";

/** @import { Claim, Handoff as Folded } from "../shapes.js" */
/** @typedef {{text: string, shown: unknown}} Item */

/** @param {string} text */
const plain = (text) => ({ text, shown: text });

/** @param {Claim} claim */
const cited = ({ text, status, events }) => ({
  text,
  shown: html`<${Badge} of=${status} /> ${text} ${events.length > 0 && html`<a class="muted" href=${link("event", { id: events[0] })}>source</a>`}`,
});

/**
 * Returns the parts of a handoff, each with the field that it comes from.
 * @param {Folded} handoff
 * @returns {{title: string, field: string, items: Item[], folded?: boolean}[]}
 */
function partsOf(handoff) {
  const errors = (/** @type {string[]} */ ...statuses) => handoff.errors.filter(({ status }) => statuses.includes(status)).map(cited);
  return [
    { title: "Task", field: "task", items: handoff.task ? [plain(handoff.task)] : [] },
    { title: "Still failing", field: "errors", items: errors("open", "recurred") },
    { title: "Next steps", field: "next_steps", items: handoff.next_steps.map(plain) },
    { title: "Open questions", field: "open_questions", items: handoff.open_questions.map(plain) },
    { title: "Files changed", field: "files", folded: true, items: handoff.files.map((text) => ({ text, shown: html`<${File} path=${text} />` })) },
    { title: "Decisions", field: "decisions", folded: true, items: handoff.decisions.map(cited) },
    { title: "Failed earlier, and may have been fixed since", field: "errors", folded: true, items: errors("past") },
    { title: "Resolved errors", field: "errors", folded: true, items: errors("resolved") },
    { title: "Done", field: "done", folded: true, items: handoff.done.map(plain) },
  ];
}

/** @param {Item[]} items */
const list = (items) => html`<ul class="plain">${items.map(({ shown }) => html`<li dir="auto">${shown}</li>`)}</ul>`;

/** @param {{parts: ReturnType<typeof partsOf>}} props */
const Parts = ({ parts }) =>
  parts.map(({ title, items, folded }) =>
    folded ? html`<details><summary>${title} (${items.length})</summary>${list(items)}</details>` : html`<h4>${title}</h4>${list(items)}`);

/** @param {{handoff: Folded}} props */
export function Handoff({ handoff }) {
  const inherited = handoff.inherited ?? [];
  /** @param {string} [session] none for this one */
  const from = (session) =>
    partsOf(handoff)
      .map((part) => {
        const sessionOf = (/** @type {Item} */ item) => inherited.find(({ field, text }) => field === part.field && text === item.text)?.session;
        return { ...part, items: part.items.filter((item) => sessionOf(item) === session) };
      })
      .filter(({ items }) => items.length > 0);
  const own = from();
  const earlier = [...new Set(inherited.map(({ session }) => session))].map((id) => ({ id, parts: from(id) })).filter(({ parts }) => parts.length > 0);
  return html`
    ${own.length > 0 && html`<section class="card handoff" aria-label="Where its own work stands"><${Parts} parts=${own} /></section>`}
    ${earlier.length > 0 && html`
      <details class="inherited">
        <summary>Taken over from earlier work, and not done in this session</summary>
        ${earlier.map(({ id, parts }) => html`
          <section class="card"><a href=${link("sessions", { id })}>Open the session that this is from</a><${Parts} parts=${parts} /></section>`)}
      </details>`}`;
}

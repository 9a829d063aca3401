import { Badge, File } from "../parts/labels.js";
import { link } from "../route.js";
import { html } from "../vendor/preact.js";

/** @param {import("../shapes.js").Claim} claim */
const cited = ({ text, status, events }) => html`
  <${Badge} of=${status} /> ${text} ${events.length > 0 && html`<a class="muted" href=${link("event", { id: events[0] })}>source</a>`}`;

/** @param {unknown[]} items */
const list = (items) => html`<ul class="plain">${items.map((item) => html`<li dir="auto">${item}</li>`)}</ul>`;

/** @param {{handoff: import("../shapes.js").Handoff}} props */
export function Handoff({ handoff }) {
  const parts = Object.entries({
    Task: handoff.task ? [handoff.task] : [],
    "Next steps": handoff.next_steps,
    Decisions: handoff.decisions.map(cited),
    "Open errors": handoff.errors.filter(({ status }) => status !== "resolved").map(cited),
    "Open questions": handoff.open_questions,
    "Files changed": handoff.files.map((path) => html`<${File} path=${path} />`),
  }).filter(([, items]) => items.length > 0);
  const past = Object.entries({
    "Resolved errors": handoff.errors.filter(({ status }) => status === "resolved").map(cited),
    Done: handoff.done,
  }).filter(([, items]) => items.length > 0);
  return html`
    <div class="card handoff">
      ${parts.map(([title, items]) => html`<h4>${title}</h4>${list(items)}`)}
      ${past.map(([title, items]) => html`<details><summary>${title} (${items.length})</summary>${list(items)}</details>`)}
      ${parts.length + past.length === 0 && html`<p class="muted">Nothing has happened that the next session needs to know.</p>`}
    </div>`;
}

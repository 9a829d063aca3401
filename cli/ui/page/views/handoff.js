import { Badge, File } from "../parts/labels.js";
import { link } from "../route.js";
import { html } from "../vendor/preact.js";

/** @param {import("../shapes.js").Claim} claim */
const cited = ({ text, status, events }) => html`
  <${Badge} of=${status} /> ${text} ${events.length > 0 && html`<a class="muted" href=${link("event", { id: events[0] })}>source</a>`}`;

/** @param {{handoff: import("../shapes.js").Handoff}} props */
export function Handoff({ handoff }) {
  const parts = Object.entries({
    Task: handoff.task ? [handoff.task] : [],
    "Next steps": handoff.next_steps,
    Decisions: handoff.decisions.map(cited),
    Errors: handoff.errors.map(cited),
    "Open questions": handoff.open_questions,
    Done: handoff.done,
    "Files changed": handoff.files.map((path) => html`<${File} path=${path} />`),
  }).filter(([, items]) => items.length > 0);
  return html`
    <div class="card handoff">
      ${parts.map(([title, items]) => html`<h4>${title}</h4><ul class="plain">${items.map((item) => html`<li dir="auto">${item}</li>`)}</ul>`)}
      ${parts.length === 0 && html`<p class="muted">Nothing has happened that the next session needs to know.</p>`}
    </div>`;
}

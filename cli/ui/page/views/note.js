import { useQuery } from "../api.js";
import { Evidence, Staleness } from "../parts/events.js";
import { Age, Badge, Origin, Pending } from "../parts/labels.js";
import { differences, NoteCard, Versions } from "../parts/note.js";
import { count } from "../parts/words.js";
import { actsOn } from "../review/acts.js";
import { Acts, Links } from "../review/item.js";
import { link } from "../route.js";
import { html, useState } from "../vendor/preact.js";

/** @import { Entry, Step } from "../shapes.js" */

const AUDIT_PAGE = 50;

/** @param {{params: import("../route.js").Params}} props */
export function NotePage({ params: { id = "" } }) {
  const [limit, setLimit] = useState(AUDIT_PAGE);
  const { data: note, error, busy } = useQuery("note", { id });
  const { data: history, error: historyError } = useQuery("history", { id, k: limit });
  if (!note || busy) return html`<${Pending} error=${error} />`;
  return html`
    <div class="page wide">
      <div class="line">
        <${Acts} acts=${actsOn(note)} />
        <a class="end" href=${link("graph", { start: id })}>Show in the graph</a>
      </div>
      <div class="columns">
        <div>
          <h3>Note <code class="end">${id}</code></h3>
          <${NoteCard} note=${note} linked=${false} />
          ${note.path && html`<p class="muted path">${note.path}</p>`}
          ${note.pending && html`<p><a href=${link("review")}>${count(note.pending.length, "proposed change")} to review</a></p>`}
          <${Links} neighbours=${note.neighbours} />
          ${note.stale && html`<${Staleness} note=${note} />`}
          <${Evidence} of=${note} />
        </div>
        ${!history ? html`<${Pending} error=${historyError} />` : html`
          <div>
            ${history.timeline.length > 1 && html`<${Timeline} steps=${history.timeline} id=${id} />`}
            <${Audit} entries=${history.audit} />
            ${history.audit.length === limit && html`<button onClick=${() => setLimit(limit + AUDIT_PAGE)}>Show earlier changes</button>`}
          </div>`}
      </div>
    </div>`;
}

/** @param {{steps: Step[], id: string}} props */
const Timeline = ({ steps, id }) => html`
  <section class="timeline">
    <h3>Timeline</h3>
    <ol class="events">
      ${steps.map((step) => html`
        <li class="event">
          <div class="line"><${Badge} of=${step.status} /><span class="end muted"><${Age} time=${step.time} /></span></div>
          <p class="text">${step.id === id ? html`<b>${step.summary}</b>` : html`<a href=${link("note", { id: step.id })}>${step.summary}</a>`}</p>
          ${step.reason && html`<p class="text muted">${step.reason}</p>`}
        </li>`)}
    </ol>
  </section>`;

/** @param {{entries: Entry[]}} props */
const Audit = ({ entries }) => html`
  <section class="audit">
    <h3>Audit</h3>
    <ol class="events">
      ${entries.map((entry) => {
        const changed = entry.before && entry.after ? differences(entry.before, entry.after).map(([name]) => name.toLowerCase()) : [];
        return html`
          <li class="event" key=${entry.seq}>
            <div class="line"><b>${entry.action}</b><span class="end"><${Origin} of=${entry} /></span></div>
            ${changed.length > 0 && html`
              <details><summary>${changed.join(", ")}</summary><${Versions} before=${entry.before} after=${entry.after} titles=${["Before", "After"]} /></details>`}
          </li>`;
      })}
    </ol>
  </section>`;

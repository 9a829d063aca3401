import { useQuery } from "../api.js";
import { differences, Versions } from "../parts/diff.js";
import { Evidence, Staleness } from "../parts/events.js";
import { Age, Badge, Origin, Pending } from "../parts/labels.js";
import { asTexts, NoteCard } from "../parts/note.js";
import { count } from "../parts/words.js";
import { useRemembered } from "../place.js";
import { actsOn } from "../review/acts.js";
import { Acts, Links } from "../review/item.js";
import { link } from "../route.js";
import { html } from "../vendor/preact.js";

/** @import { Entry, Step } from "../shapes.js" */

const AUDIT_PAGE = 50;
/** @type {Record<string, string>} What a note's reason is for, once it has been archived. */
const REASONS = { superseded: "Why it was replaced", retired: "Why it was retired", rejected: "Why it was rejected" };

/** @param {{params: import("../route.js").Params}} props */
export function NotePage({ params: { id = "" } }) {
  const [limit, setLimit] = useRemembered("audit", AUDIT_PAGE);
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
          ${step.reason && html`<p class="text muted">${REASONS[step.status] ?? "Reason"}: ${step.reason}</p>`}
        </li>`)}
    </ol>
  </section>`;

/** @param {{entries: Entry[]}} props */
const Audit = ({ entries }) => html`
  <section class="audit">
    <h3>Audit</h3>
    <ol class="events">${entries.map((entry) => html`<${AuditEntry} key=${entry.seq} entry=${entry} />`)}</ol>
  </section>`;

/**
 * Returns an entry's title, and what to compare. A change that was only proposed, or was rejected, left the note as it was.
 * @param {Entry} entry
 */
function read({ action, before, after }) {
  if (action === "propose") return { title: "change proposed", after, titles: ["The note", "Proposed"] };
  if (action !== "reject" || before?.status !== "approved" || !after) return { title: action, after, titles: ["Before", "After"] };
  const refused = { ...after, status: before.status, archive_reason: before.archive_reason };
  return { title: "change rejected", remark: after.archive_reason, after: refused, titles: ["Kept", "Rejected"] };
}

/** @param {{entry: Entry}} props */
function AuditEntry({ entry }) {
  const { title, remark, after, titles } = read(entry);
  const texts = entry.before && after && { before: asTexts(entry.before), after: asTexts(after) };
  const changed = texts ? differences(texts.before, texts.after).join(", ").toLowerCase() : "";
  return html`
    <li class="event">
      <div class="line"><b>${title}</b><span class="muted">${entry.person}</span><span class="end"><${Origin} of=${entry} /></span></div>
      ${remark && html`<p class="text muted">${remark}</p>`}
      ${changed && html`<details><summary>${changed}</summary><${Versions} ...${texts} titles=${titles} /></details>`}
    </li>`;
}

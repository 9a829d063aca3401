import { link } from "../route.js";
import { html } from "../vendor/preact.js";
import { Badge, File, Origin } from "./labels.js";
import { Markdown } from "./markdown.js";

/** @import { Note } from "../shapes.js" */

/** @param {{note: Note, linked?: boolean}} props */
export function NoteCard({ note, linked = true }) {
  /** @type {[string, unknown][]} */
  const fields = [
    ["Reason", note.reason],
    ["Archived", note.archive_reason],
    ["Files", note.refs?.map(({ path }) => html`<div>${path.includes("://") ? path : html`<${File} path=${path} />`}</div>`)],
    ["Tags", note.tags?.map((tag) => html`<a class="tag" href=${link("search", { tag })}>${tag}</a>`)],
  ];
  return html`
    <article class="card note">
      <div class="line">
        <${Badge} of=${note.type} /><${Badge} of=${note.status} />
        <${Badge} of=${note.personal ? "personal" : ""} /><${Badge} of=${note.stale ? "stale" : ""} />
        <${Origin} of=${note} />
      </div>
      <h2 dir="auto">${linked ? html`<a href=${link("note", { id: note.id })}>${note.summary}</a>` : note.summary}</h2>
      ${note.detail && html`<${Markdown} source=${note.detail} />`}
      <dl class="fields">${fields.map(([name, value]) => value && html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
    </article>`;
}

/**
 * Returns what two versions of a note are compared by.
 * @param {Note} note
 */
export const asTexts = (note) => ({
  Type: note.type,
  Summary: note.summary,
  Detail: note.detail,
  Reason: note.reason,
  Tags: note.tags?.join(", "),
  Files: note.refs?.map((ref) => ref.path).join("\n"),
  Links: note.links?.map(({ edge, to }) => `${edge} ${to}`).join("\n"),
  Status: [note.status, note.archive_reason].filter(Boolean).join(": "),
});

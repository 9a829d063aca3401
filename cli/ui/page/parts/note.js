// A note, and the difference between two versions of one.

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

/** @param {Note} note */
const asText = (note) => ({
  Type: note.type,
  Summary: note.summary,
  Detail: note.detail,
  Reason: note.reason,
  Tags: note.tags?.join(", "),
  Files: note.refs?.map((ref) => ref.path).join("\n"),
  Links: note.links?.map(({ edge, to }) => `${edge} ${to}`).join("\n"),
  Status: [note.status, note.archive_reason].filter(Boolean).join(": "),
});

/**
 * Returns the fields that differ, each as its name and both values.
 * @param {Note} before
 * @param {Note} after
 */
export function differences(before, after) {
  const others = Object.values(asText(after));
  return Object.entries(asText(before)).map(([name, value], i) => [name, value ?? "", others[i] ?? ""]).filter(([, a, b]) => a !== b);
}

/** @param {{before: Note, after: Note, titles: [string, string]}} props */
export function Versions({ before, after, titles }) {
  const rows = differences(before, after);
  return rows.length > 0 && html`
    <table class="versions">
      <thead><tr><td></td>${titles.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
      <tbody>${rows.map(([name, a, b]) => html`<tr><th scope="row">${name}</th><td>${a}</td><td>${b}</td></tr>`)}</tbody>
    </table>`;
}

import { call, messageOf, refresh } from "../api.js";
import { decide } from "../review/decided.js";
import { html, useState } from "../vendor/preact.js";
import { close, show } from "./dialog.js";
import { Versions } from "./note.js";
import { notify } from "./notices.js";
import { NOTE_TYPES } from "./words.js";

/** @import { Note } from "../shapes.js" */
/** @typedef {ReturnType<typeof toFields>} Fields */

/**
 * Opens the editor on a note or, given a proposed change's id, on the note as that change would leave it.
 * @param {Note} note
 * @param {string} [change]
 */
export const edit = (note, change) => show(html`<${Editor} note=${note} change=${change} />`);

/** @param {Note} note */
const toFields = ({ type, summary, detail = "", reason = "", tags = [], refs = [] }) =>
  ({ type, summary, detail, reason, tags: tags.join(", "), refs: refs.map((ref) => ref.path).join("\n") });

/**
 * Returns only what the person changed, so that saving over a newer version keeps the rest of it.
 * @param {Fields} before
 * @param {Fields} after
 * @returns {Partial<Omit<Note, "refs">> & {refs?: string[]}}
 */
function toChanges(before, after) {
  const list = (/** @type {string[]} */ parts) => parts.map((part) => part.trim()).filter(Boolean);
  const parsed = { ...after, tags: list(after.tags.split(",")), refs: list(after.refs.split("\n")) };
  return Object.fromEntries(Object.entries(parsed).filter(([name]) => Reflect.get(before, name) !== Reflect.get(after, name)));
}

/** @param {{note: Note, change?: string}} props */
function Editor({ note, change }) {
  const [fields, setFields] = useState(toFields(note));
  const [newer, setNewer] = useState(/** @type {Note | null} */ (null));
  const [error, setError] = useState("");
  const [saving, setSaving] = useState(false);
  const changes = toChanges(toFields(note), fields);
  const { revision, status } = newer ?? note;
  const approved = status === "approved" && !change;

  /** @param {"approve" | "update"} act */
  async function save(act) {
    if (saving) return;
    setSaving(true);
    try {
      await call(act, { id: change ?? note.id, changes, if_revision: revision });
      notify(act === "approve" && !approved ? "Saved and approved." : "Saved.");
      if (act === "approve") decide([{ id: change ?? note.id, revision }]);
      close();
      await refresh();
    } catch (failure) {
      await call("sync").catch(() => {});
      const current = await call("note", { id: note.id }).catch(() => null);
      const overtaken = current && current.revision !== revision;
      if (overtaken) setNewer(current);
      setError(overtaken ? "Not saved: this note changed while you were editing. Saving again puts your changes on top of it." : messageOf(failure));
      setSaving(false);
    }
  }

  /** @param {keyof Fields} name */
  const bind = (name) => ({
    name,
    value: fields[name],
    onInput: (/** @type {{target: HTMLInputElement}} */ { target: { value } }) => setFields((now) => ({ ...now, [name]: value })),
  });
  /** @param {SubmitEvent} event */
  const submit = (event) => (event.preventDefault(), save("approve"));
  /** @param {KeyboardEvent & {currentTarget: HTMLFormElement}} event */
  const submitByKey = (event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.currentTarget.requestSubmit());
  const yours = { ...(newer ?? note), ...changes, refs: changes.refs?.map((path) => ({ path })) ?? (newer ?? note).refs };
  return html`
    <form class="editor" onSubmit=${submit} onKeyDown=${submitByKey}>
      <h2 id="dialog-title">Edit the note</h2>
      ${error && html`<p class="error" role="alert">${error}</p>`}
      ${newer && html`<${Versions} before=${newer} after=${yours} titles=${["Stored now", "Yours"]} />`}
      <label>Summary<input ...${bind("summary")} required autocomplete="off" /></label>
      <label>Detail, in Markdown<textarea ...${bind("detail")} rows="6"></textarea></label>
      <div class="pair">
        <label>Type<select ...${bind("type")}>${NOTE_TYPES.map((type) => html`<option value=${type}>${type}</option>`)}</select></label>
        <label>Tags, with commas between<input ...${bind("tags")} autocomplete="off" /></label>
        <label>Reason<textarea ...${bind("reason")} rows="2"></textarea></label>
        <label>Files, one a line<textarea ...${bind("refs")} rows="2"></textarea></label>
      </div>
      <div class="actions">
        <button class="primary">${approved ? "Save" : "Save and approve"}<kbd aria-hidden="true">Ctrl Enter</kbd></button>
        ${status === "proposed" && html`
          <button type="button" disabled=${Object.keys(changes).length === 0} onClick=${() => save("update")}>Save as a proposal</button>`}
        <button type="button" onClick=${close}>Cancel<kbd aria-hidden="true">Esc</kbd></button>
      </div>
    </form>`;
}

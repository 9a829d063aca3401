// The form in which a note, or a proposed change to one, is edited.

import { call, messageOf, refresh, useQuery } from "../api.js";
import { close, show } from "../parts/dialog.js";
import { Versions } from "../parts/diff.js";
import { Button } from "../parts/labels.js";
import { FIELD_TITLES, NOTE_TYPES } from "../parts/words.js";
import { inTurn, report, reportFinal } from "../review/decided.js";
import { html, useState } from "../vendor/preact.js";
import { Clashes } from "./clashes.js";
import { begin, drafts, keep, noteOf, rebase, toChanges, toFields, withParts } from "./draft.js";

/** @import { Proposal } from "../shapes.js" */
/** @import { Draft, Field, Fields } from "./draft.js" */

/** @param {Fields} fields */
const titled = (fields) => Object.fromEntries(Object.entries(FIELD_TITLES).map(([name, title]) => [title, Reflect.get(fields, name)]));

/**
 * Opens the editor, with what the person had typed if they left it unsaved.
 * @param {Proposal} target
 */
export const edit = (target) => show(html`<${Editor} first=${drafts.get().find(({ id }) => id === target.id) ?? begin(target)} />`);

/** Keeps unsaved edits within reach, wherever the person is and whatever has become of their notes. */
export const Drafts = () =>
  drafts.use().map((draft) => html`
    <p class="banner drafts">
      <span class="title">Your edit of “${draft.fields.summary}” is not saved.</span>
      <${Button} kind="more" label="Continue" run=${() => edit(draft.target)} />
      <${Button} kind="more" label="Discard" run=${() => keep(draft.id)} />
    </p>`);

/**
 * Returns why nothing more can be saved, or "".
 * @param {Proposal} target
 */
function obstacle(target) {
  const { status, archive_reason: reason } = noteOf(target);
  if (status !== "proposed" && status !== "approved") return `This note is now ${status}${reason ? ` (${reason})` : ""}.`;
  if (target.before && target.status !== "proposed") return `This change is now ${target.status}.`;
  return "";
}

/**
 * Returns what the main button does, before and after.
 * @param {Proposal} target
 */
function wording(target) {
  if (target.change?.retire !== undefined) return { label: "Save and retire", done: "Saved and retired" };
  if (target.status === "proposed") return { label: "Save and approve", done: "Saved and approved" };
  return { label: "Save", done: "Saved" };
}

/**
 * Returns a draft's target as the files now have it. An assistant's change in a file is withdrawn when the file is edited again.
 * @param {Proposal} target
 */
async function reread(target) {
  await call("sync");
  return call("note", { id: target.id }).catch(() => call("note", { id: noteOf(target).id }));
}

/** @param {{first: Draft}} props */
function Editor({ first }) {
  const [draft, setDraft] = useState(first);
  const [error, setError] = useState("");
  const [saving, setSaving] = useState(false);
  const { id, target, fields } = draft;
  const changes = toChanges(draft);
  const clashes = Object.entries(draft.clashes);
  const ended = obstacle(useQuery("note", { id }).data ?? target);
  const { label, done } = wording(target);

  /** @param {Draft} next */
  function update(next) {
    setDraft(next);
    const isEdited = Object.keys(toChanges(next)).length > 0 || Object.keys(next.clashes).length > 0;
    keep(id, isEdited ? next : undefined);
  }

  /** @param {"approve" | "update"} statement */
  async function save(statement) {
    if (saving || ended || clashes.length > 0) return;
    setSaving(true);
    try {
      await inTurn(async () => {
        await call(statement, { id, changes, if_revision: target.revision });
        if (statement === "approve") report([target], `${done}: “${fields.summary}”`);
        else reportFinal(`Saved as a proposal: “${fields.summary}”`);
        keep(id);
        close();
      });
    } catch (failure) {
      const now = await reread(target).catch(() => target);
      const isOvertaken = now.revision !== target.revision || now.id !== id;
      if (isOvertaken) update(rebase(toFields(noteOf(target)), fields, now));
      setError(isOvertaken ? "Not saved yet: the note changed while you were editing. Check the result, and save again." : `Not saved. ${messageOf(failure)}`);
      setSaving(false);
      await refresh(true);
    }
  }

  /** @param {Field} name */
  const bind = (name) => ({
    name,
    value: fields[name],
    readOnly: saving,
    disabled: name in draft.clashes,
    onInput: (/** @type {{target: HTMLInputElement}} */ event) => update({ ...draft, fields: { ...fields, [name]: event.target.value } }),
  });
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    void save("approve");
  }
  /** @param {KeyboardEvent & {currentTarget: HTMLFormElement}} event */
  function submitByKey(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
  }
  const problem = ended ? `${ended} Nothing can be saved to it. Your text stays here for you to copy.` : error;
  return html`
    <form class="editor" onSubmit=${submit} onKeyDown=${submitByKey}>
      <h2 id="dialog-title">${target.before ? "Edit the proposed change" : "Edit the note"}</h2>
      ${problem && html`<p class="error" role="alert">${problem}</p>`}
      ${target.change?.retire !== undefined && html`<p class="warning">This change retires the note (${target.change.retire}), so saving takes it out of recall.</p>`}
      ${draft.earlier && !ended && html`
        <section class="meanwhile">
          <h3>Changed in the note meanwhile, and merged into the text below${clashes.length > 0 && " once you have chosen"}</h3>
          <${Versions} before=${titled(draft.earlier)} after=${titled(toFields(noteOf(target)))} titles=${["Before", "Stored now"]} />
        </section>`}
      ${clashes.length > 0 && html`<h3>Both changed these lines. Choose before you save.</h3>`}
      ${clashes.map(([name, parts]) => html`
        <${Clashes} title=${Reflect.get(FIELD_TITLES, name)} parts=${parts} canKeepBoth=${name !== "type" && name !== "summary"}
          resolve=${(/** @type {typeof parts} */ chosen) => update(withParts(draft, /** @type {Field} */ (name), chosen))} />`)}
      <label>Summary<input ...${bind("summary")} required autocomplete="off" /></label>
      <label>Detail, in Markdown<textarea ...${bind("detail")} rows="6"></textarea></label>
      <div class="pair">
        <label>Type<select ...${bind("type")}>${NOTE_TYPES.map((type) => html`<option value=${type}>${type}</option>`)}</select></label>
        <label>Tags, with commas between<input ...${bind("tags")} autocomplete="off" /></label>
        <label>Reason<textarea ...${bind("reason")} rows="2"></textarea></label>
        <label>Files, one a line<textarea ...${bind("refs")} rows="2"></textarea></label>
      </div>
      <div class="actions">
        ${!ended && html`
          <button class="primary" disabled=${clashes.length > 0}>${label}<kbd aria-hidden="true">Ctrl Enter</kbd></button>
          ${target.status === "proposed" && html`
            <button type="button" disabled=${clashes.length > 0 || Object.keys(changes).length === 0} onClick=${() => save("update")}>Save as a proposal</button>`}`}
        <button type="button" onClick=${close}>Close<kbd aria-hidden="true">Esc</kbd></button>
      </div>
    </form>`;
}

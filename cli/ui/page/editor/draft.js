// An edit that is not saved yet. It is kept in the tab's own storage, which outlasts a reload and is erased with the tab.

import { signal } from "../signal.js";
import { merge } from "./merge.js";

/** @import { Note, Proposal } from "../shapes.js" */
/** @import { Part } from "./merge.js" */
/** @typedef {ReturnType<typeof toFields>} Fields */
/** @typedef {keyof Fields} Field */

/**
 * @typedef {object} Draft
 * @property {string} id of the note, or of the proposed change to it
 * @property {Proposal} target what has that id, at the revision that the draft rests on
 * @property {Fields} fields as the person has typed them
 * @property {Partial<Record<Field, Part[]>>} clashes the fields whose merge waits for the person
 * @property {Fields} [earlier] the note before the changes that were last merged in
 */

/** @param {Note} note */
export const toFields = ({ type, summary, detail = "", reason = "", tags = [], refs = [] }) =>
  ({ type, summary, detail, reason, tags: tags.join(", "), refs: refs.map((ref) => ref.path).join("\n") });

/** @param {Proposal} target */
export const noteOf = (target) => target.before ?? target;

/** @param {Fields} fields */
const namesOf = (fields) => /** @type {Field[]} */ (Object.keys(fields));

/**
 * Returns the lines of a field, or the items of a list.
 * @param {Field} name
 * @param {string} text
 */
function split(name, text) {
  if (name === "tags" || name === "refs") return text.split(name === "tags" ? "," : "\n").map((item) => item.trim()).filter(Boolean);
  return text ? text.split("\n") : [];
}

/**
 * Sets a field to the result of a merge, or holds that back while any of it is a clash.
 * @param {Draft} draft
 * @param {Field} name
 * @param {Part[]} parts
 * @returns {Draft}
 */
export function withParts(draft, name, parts) {
  if (parts.some((part) => typeof part !== "string")) return { ...draft, clashes: { ...draft.clashes, [name]: parts } };
  const clashes = { ...draft.clashes };
  delete clashes[name];
  return { ...draft, clashes, fields: { ...draft.fields, [name]: parts.join(name === "tags" ? ", " : "\n") } };
}

/**
 * Moves fields that were typed over an earlier text onto the note as it is now.
 * @param {Fields} earlier
 * @param {Fields} fields
 * @param {Proposal} target
 */
export function rebase(earlier, fields, target) {
  const stored = toFields(noteOf(target));
  /** @type {Draft} */
  let draft = { id: target.id, target, fields, clashes: {}, earlier };
  for (const name of namesOf(fields)) {
    const edits = { yours: split(name, fields[name]), stored: split(name, stored[name]) };
    draft = withParts(draft, name, merge(split(name, earlier[name]), edits));
  }
  return draft;
}

/**
 * @param {Proposal} target
 * @returns {Draft}
 */
export function begin(target) {
  const fields = toFields(target);
  if (!target.outdated) return { id: target.id, target, fields, clashes: {} };
  const earlier = toFields(noteOf(target));
  for (const { field, then, proposed } of target.outdated) {
    const asTyped = (/** @type {string} */ text) => (field === "refs" ? text.replaceAll(", ", "\n") : text);
    earlier[field] = asTyped(then);
    fields[field] = asTyped(proposed);
  }
  return rebase(earlier, fields, target);
}

/**
 * Returns the fields that differ from the target's, and those that must be given anew because its note has changed.
 * @param {Draft} draft
 */
export function toChanges({ target, fields }) {
  const untouched = toFields(target);
  const given = namesOf(fields).filter((name) => fields[name] !== untouched[name] || target.outdated?.some(({ field }) => field === name));
  return Object.fromEntries(given.map((name) => [name, name === "tags" || name === "refs" ? split(name, fields[name]) : fields[name]]));
}

const STORAGE_KEY = "drafts";

export const drafts = signal(/** @type {Draft[]} */ (JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]")));

/**
 * Puts a draft in the place of the one with this id or, given none, discards that.
 * @param {string} id
 * @param {Draft} [draft]
 */
export function keep(id, draft) {
  drafts.set(drafts.get().filter((each) => each.id !== id).concat(draft ?? []));
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(drafts.get()));
}

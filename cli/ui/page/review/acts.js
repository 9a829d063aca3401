// What a person can decide about a note. Every act names the revisions that they saw, so none applies to unseen words.

import { call } from "../api.js";
import { edit } from "../editor/editor.js";
import { ask } from "../parts/dialog.js";
import { count } from "../parts/words.js";
import { perform } from "./decided.js";

/** @import { Note, Proposal, Suspect } from "../shapes.js" */
/** @typedef {{label: string, press: string, kind?: string, run: () => unknown}} Act */

/** @param {Note[]} notes */
const revisions = (notes) => Object.fromEntries(notes.map(({ id, revision }) => [id, revision]));

/** @param {Proposal[]} notes */
function describe(notes) {
  const [{ summary, before, change }] = notes;
  if (notes.length > 1) return count(notes.length, "proposal");
  if (!before) return `“${summary}”`;
  return `${change?.retire === undefined ? "the change to" : "the retirement of"} “${before.summary}”`;
}

/**
 * Decides on all of the notes or, if one is refused, on none.
 * @param {Proposal[]} notes
 * @param {string} done
 * @param {"approve" | "reject"} statement
 * @param {object} [more]
 */
const decide = (notes, done, statement, more) =>
  perform(notes, `Not ${done.toLowerCase()}: ${describe(notes)}`, async () => {
    await call(statement, { id: notes.map(({ id }) => id), if_revisions: revisions(notes), ...more });
    return `${done}: ${describe(notes)}`;
  });

/** @param {Proposal[]} notes */
export const approve = (notes) => decide(notes, "Approved", "approve");

/** @param {Proposal[]} notes */
export function reject(notes) {
  const question = { title: `Reject ${describe(notes)}?`, verb: "Reject", label: "Reason, if you want to give one" };
  ask(question, (reason) => decide(notes, "Rejected", "reject", { reason }));
}

/** @param {Proposal} note */
function retire(note) {
  const question = { title: `Retire ${describe([note])}?`, verb: "Retire", label: "Why it no longer holds", required: true };
  ask(question, (reason) => decide([note], "Retired", "approve", { changes: { retire: reason } }));
}

/**
 * Returns the acts that are open for a note or a proposed change.
 * @param {Proposal} note
 * @returns {Act[]}
 */
export function actsOn(note) {
  const editing = { label: "Edit", press: "e", run: () => edit(note) };
  if (note.status === "proposed") {
    const approving = { label: "Approve", press: "a", kind: "primary", run: () => approve([note]) };
    const rejecting = { label: "Reject", press: "r", run: () => reject([note]) };
    if (note.change?.suspect) return note.outdated ? [rejecting] : [approving, rejecting];
    if (note.outdated) return [{ ...editing, label: "Merge and edit", kind: "primary" }, rejecting];
    return [approving, editing, rejecting];
  }
  if (note.status !== "approved") return [];
  const retiring = { label: "Retire", press: "r", run: () => retire(note) };
  if (!note.stale) return [editing, retiring];
  if (note.stale.some(({ state }) => state === "gone")) return [{ ...editing, label: "Edit its files", kind: "primary" }, retiring];
  return [{ label: "It still holds", press: "a", kind: "primary", run: () => decide([note], "Confirmed", "approve") }, editing, retiring];
}

/**
 * @param {Suspect} suspect
 * @returns {Act[]}
 */
export function verdictsOn({ id, newer, older }) {
  const pair = `“${older.summary}” and “${newer.summary}”`;
  const mustWait = older.status === "approved" && newer.status !== "approved";
  const replaced = mustWait ? `Will be replaced once you approve the newer note: “${older.summary}”` : `Replaced: “${older.summary}”`;
  const verdicts = [
    { verdict: "replaces", press: "n", label: "The newer replaces the older", done: replaced },
    { verdict: "conflict", press: "c", label: "They conflict", done: `Marked as a conflict: ${pair}` },
    { verdict: "dismiss", press: "d", label: "Both hold", done: `Both hold: ${pair}` },
  ];
  return verdicts.map(({ verdict, press, label, done }) => ({
    label,
    press,
    run: () =>
      perform([{ id, revision: newer.revision }], `Not judged: ${pair}`, async () => {
        await call("judge", { id, verdict, if_revisions: revisions([newer, older]) });
        return done;
      }),
  }));
}

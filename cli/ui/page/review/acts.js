// What a person can decide about a note. Every act names the revision that they saw, so none applies to unseen words.

import { call, messageOf, refresh } from "../api.js";
import { ask } from "../parts/dialog.js";
import { edit } from "../parts/editor.js";
import { notify } from "../parts/notices.js";
import { count } from "../parts/words.js";
import { decide, decided, stamp, undecide } from "./decided.js";

/** @import { Proposal, Suspect } from "../shapes.js" */
/** @typedef {{label: string, press: string, kind?: string, run: () => unknown}} Act */

let pending = 0;
let last = Promise.resolve();
addEventListener("beforeunload", (event) => pending > 0 && event.preventDefault());

/**
 * Sends acts one at a time, in the order of deciding. One that fails puts its note back in the queue.
 * @param {Proposal[]} notes
 * @param {string} done
 * @param {(about: {id: string, if_revision: number}) => Promise<unknown>} send
 */
function perform(notes, done, send) {
  const fresh = notes.filter((note) => !decided.get().has(stamp(note)));
  decide(fresh);
  pending++;
  last = last.then(async () => {
    let succeeded = 0;
    for (const note of fresh) {
      try {
        await send({ id: note.id, if_revision: note.revision });
        succeeded++;
        notify(fresh.length > 1 ? `${done} ${succeeded} of ${count(fresh.length, "note")}.` : `${done}: ${note.summary}`);
      } catch (error) {
        undecide(note);
        notify(`Not ${done.toLowerCase()}: “${note.summary}”. ${explain(error)}`, true);
      }
    }
    if (--pending === 0) await refresh(true);
  });
}

/** @param {unknown} error */
const explain = (error) => messageOf(error).replace(/^if_revision .*/, "It changed after it was shown. Read it again.");

/** @param {Proposal[]} notes */
export const approve = (notes) => perform(notes, "Approved", (about) => call("approve", about));

/** @param {Proposal[]} notes */
export function reject(notes) {
  const one = notes.length === 1;
  const title = one ? "Reject this proposal?" : `Reject ${count(notes.length, "proposal")}?`;
  ask({ title, about: one ? notes[0].summary : "", verb: "Reject", label: "Reason, if you want to give one" }, (reason) =>
    perform(notes, "Rejected", (about) => call("reject", { ...about, reason })));
}

/** @param {Proposal} note */
function retire(note) {
  ask({ title: "Retire this note?", about: note.summary, verb: "Retire", label: "Why it no longer holds", required: true }, (reason) =>
    perform([note], "Retired", (about) => call("approve", { ...about, changes: { retire: reason } })));
}

/**
 * Returns the acts that are open for a note or a proposed change.
 * @param {Proposal} note
 * @returns {Act[]}
 */
export function actsOn(note) {
  const editing = { label: "Edit", press: "e", run: () => (note.before ? edit({ ...note, id: note.before.id }, note.id) : edit(note)) };
  if (note.status === "proposed") {
    return [
      { label: "Approve", press: "a", kind: "primary", run: () => approve([note]) },
      ...(note.change?.suspect ? [] : [editing]),
      { label: "Reject", press: "r", run: () => reject([note]) },
    ];
  }
  if (note.status !== "approved") return [];
  const confirm = { label: "It still holds", press: "a", kind: "primary", run: () => perform([note], "Confirmed", (about) => call("approve", about)) };
  return [...(note.stale ? [confirm] : []), editing, { label: "Retire", press: "r", run: () => retire(note) }];
}

const VERDICTS = [
  { verdict: "replaces", press: "n", label: "The newer replaces the older", done: "The newer note will replace the older. It still waits for approval." },
  { verdict: "conflict", press: "c", label: "They conflict", done: "Assistants will be told that the two conflict." },
  { verdict: "dismiss", press: "d", label: "Both hold", done: "Dismissed." },
];
const judged = new Set();

/**
 * A verdict changes the newer note, which may be next in the queue, so the queue waits for it.
 * @param {Suspect} suspect
 * @returns {Act[]}
 */
export const verdictsOn = ({ id, newer }) =>
  VERDICTS.map(({ verdict, press, label, done }) => ({
    label,
    press,
    async run() {
      if (judged.has(id)) return;
      judged.add(id);
      try {
        await call("judge", { id, verdict, newer: newer.id, if_revision: newer.revision });
        notify(verdict === "replaces" && newer.status === "approved" ? "The older note is superseded." : done);
      } catch (error) {
        judged.delete(id);
        notify(`Not judged. ${explain(error)}`, true);
      }
      await refresh(true);
    },
  }));

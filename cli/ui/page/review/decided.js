// A person's decisions, on their way to the database and back.

import { call, messageOf, refresh } from "../api.js";
import { notify, notifyFailure } from "../parts/notices.js";
import { signal } from "../signal.js";

/** @typedef {{id: string, revision: number}} Shown */

/** What has been decided on this page. The queue drops it at once, without waiting for the database. */
export const decided = signal(/** @type {Set<string>} */ (new Set()));

/** The id of what Undo last brought back, for the queue to go to. */
export const returned = signal("");

/** @param {Shown} item */
export const stamp = ({ id, revision }) => `${id} ${revision}`;

/** @param {Shown[]} items */
const decide = (items) => decided.set(decided.get().union(new Set(items.map(stamp))));

/** @param {Shown[]} items */
const undecide = (items) => decided.set(decided.get().difference(new Set(items.map(stamp))));

/** @type {{items: Shown[], text: string} | null} */
let undoable = null;
let pending = 0;
let last = Promise.resolve();
addEventListener("beforeunload", (event) => pending > 0 && event.preventDefault());

/**
 * Runs jobs one at a time, in the order of deciding.
 * @param {() => Promise<void>} job must not fail
 */
function enqueue(job) {
  pending++;
  last = last.then(async () => {
    await job();
    if (--pending === 0) await refresh(true);
  });
}

/**
 * Runs a job after the decisions that were made before it, so that Undo takes back the last one. It fails if the job does.
 * @param {() => Promise<void>} job
 * @returns {Promise<void>}
 */
export const inTurn = (job) => new Promise((resolve, reject) => enqueue(() => job().then(resolve, reject)));

/** @param {unknown} error */
const explain = (error) => messageOf(error).replace(/^if_revision .*/, "It changed after it was shown. Read it again.");

/**
 * Says that a decision is stored, and offers to undo it.
 * @param {Shown[]} items
 * @param {string} text
 */
export function report(items, text) {
  decide(items);
  undoable = { items, text };
  notify(text, undo);
}

/**
 * Says that something is stored which cannot be undone. The key for Undo must not reach the act before it.
 * @param {string} text
 */
export function reportFinal(text) {
  undoable = null;
  notify(text);
}

/**
 * Sends one decision on some items, unless it has been sent. If it fails, they return to the queue.
 * @param {Shown[]} items
 * @param {string} failure what to say then
 * @param {() => Promise<string>} send returns what happened
 */
export function perform(items, failure, send) {
  if (items.some((item) => decided.get().has(stamp(item)))) return;
  decide(items);
  enqueue(async () => {
    undoable = null; // If this one fails, the key for Undo must not reach the one before.
    try {
      report(items, await send());
    } catch (error) {
      undecide(items);
      notifyFailure(failure, explain(error));
    }
  });
}

/** Takes back the last decision that was made on this page. */
export const undo = () =>
  enqueue(async () => {
    if (!undoable) return notify("There is nothing to undo.");
    const { items, text } = undoable;
    try {
      await call("undo", { id: items[0].id });
      undoable = null;
      returned.set(items[0].id);
      undecide(items);
      notify(`Undone. (${text})`);
    } catch (error) {
      notifyFailure("Not undone", messageOf(error));
    }
  });

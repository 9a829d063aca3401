// What has been decided on this page. The queue drops it at once, without waiting for the database.

import { signal } from "../signal.js";

/** @typedef {{id: string, revision: number}} Revision */

export const decided = signal(/** @type {Set<string>} */ (new Set()));

/** @param {Revision} note */
export const stamp = ({ id, revision }) => `${id} ${revision}`;

/** @param {Revision[]} notes */
export const decide = (notes) => decided.set(new Set([...decided.get(), ...notes.map(stamp)]));

/** @param {Revision} note */
export const undecide = (note) => decided.set(new Set([...decided.get()].filter((each) => each !== stamp(note))));

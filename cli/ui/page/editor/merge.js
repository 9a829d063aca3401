// Merges two edits of one text. Unlike diff3's own merge, it takes changes to adjoining lines for no clash:
// a note is so short that a paragraph added to it would otherwise clash with any edit of its last line.

import { diffIndices } from "../vendor/diff3.js";

/** @typedef {{yours: string[], stored: string[]}} Clash */
/** @typedef {string | Clash} Part A line, or the two versions of some lines. */
/** @typedef {{side: keyof Clash, start: number, end: number, lines: string[]}} Hunk Puts lines in the place of the base's from start to end. */

/**
 * @param {keyof Clash} side
 * @param {string[]} base
 * @param {string[]} edited
 * @returns {Hunk[]}
 */
const hunksOf = (side, base, edited) =>
  diffIndices(base, edited).flatMap(({ buffer1: [start, length], buffer2Content: lines }) => {
    const isLineForLine = lines.length === length;
    if (!isLineForLine) return [{ side, start, end: start + length, lines }];
    return lines.map((line, i) => ({ side, start: start + i, end: start + i + 1, lines: [line] }));
  });

/**
 * Gathers the hunks that change the same lines, or add lines at the same place.
 * @param {Hunk[]} hunks
 */
function overlapping(hunks) {
  /** @type {{start: number, end: number, hunks: Hunk[]}[]} */
  const regions = [];
  for (const hunk of hunks.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = regions.at(-1);
    const isSamePlace = last?.start === hunk.start && last.end === hunk.end;
    if (last && (hunk.start < last.end || isSamePlace)) {
      last.end = Math.max(last.end, hunk.end);
      last.hunks.push(hunk);
    } else {
      regions.push({ start: hunk.start, end: hunk.end, hunks: [hunk] });
    }
  }
  return regions;
}

/**
 * @param {string[]} base
 * @param {Clash} edits
 * @returns {Part[]}
 */
export function merge(base, { yours, stored }) {
  /** @type {Part[][]} */
  const pieces = [];
  let done = 0;
  for (const { start, end, hunks } of overlapping([...hunksOf("yours", base, yours), ...hunksOf("stored", base, stored)])) {
    /** @param {keyof Clash} side */
    const version = (side) =>
      hunks
        .filter((hunk) => hunk.side === side)
        .reduceRight((lines, hunk) => lines.slice(0, hunk.start - start).concat(hunk.lines, lines.slice(hunk.end - start)), base.slice(start, end));
    const clash = { yours: version("yours"), stored: version("stored") };
    const agree = hunks.length === 1 || JSON.stringify(clash.yours) === JSON.stringify(clash.stored);
    pieces.push(base.slice(done, start), agree ? clash[hunks[0].side] : [clash]);
    done = end;
  }
  return [...pieces.flat(), ...base.slice(done)];
}

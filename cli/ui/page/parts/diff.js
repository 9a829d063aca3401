// Two versions side by side, with what differs marked.

import { diffIndices } from "../vendor/diff3.js";
import { html } from "../vendor/preact.js";

/** @typedef {Record<string, string | undefined>} Texts By their titles. */

/** Longer texts are compared by lines, since the work grows faster than the number of pieces. */
const MAX_CHARACTERS_BY_WORD = 8000;

/**
 * Returns both texts, each with the pieces marked that the other lacks.
 * @param {string} before
 * @param {string} after
 */
function marked(before, after) {
  const piece = before.length + after.length > MAX_CHARACTERS_BY_WORD ? /[^\n]+|\n/g : / *\S+|\s/g;
  const [removed, added] = [before, after].map((text) => /** @type {unknown[]} */ (text.match(piece) ?? []));
  for (const { buffer1, buffer1Content, buffer2, buffer2Content } of diffIndices(removed, added).reverse()) {
    if (buffer1Content.length > 0) removed.splice(buffer1[0], buffer1[1], html`<del>${buffer1Content.join("")}</del>`);
    if (buffer2Content.length > 0) added.splice(buffer2[0], buffer2[1], html`<ins>${buffer2Content.join("")}</ins>`);
  }
  return [removed, added];
}

/**
 * Returns the titles of the texts that differ.
 * @param {Texts} before
 * @param {Texts} after
 */
export const differences = (before, after) => Object.keys(before).filter((title) => (before[title] ?? "") !== (after[title] ?? ""));

/** @param {{before: Texts, after: Texts, titles: [string, string]}} props */
export function Versions({ before, after, titles }) {
  const rows = differences(before, after);
  return rows.length > 0 && html`
    <table class="versions">
      <thead><tr><td></td>${titles.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
      <tbody>
        ${rows.map((title) => html`
          <tr><th scope="row">${title}</th>${marked(before[title] ?? "", after[title] ?? "").map((text) => html`<td dir="auto">${text}</td>`)}</tr>`)}
      </tbody>
    </table>`;
}

// What the browser's Back must restore beyond the address: how far things were scrolled, and what was opened.

import { useState } from "./vendor/preact.js";

const SCROLLERS = ["main", ".pane", ".rail"];

/** @typedef {{values: Map<string, unknown>, scrolled?: number[], reading?: {id: string, top: number}, link?: string | null}} Visit */

/** @type {Map<string, Visit>} By the id that each step of the history has as its state. */
const visits = new Map();
let visit = currentVisit();

/** @returns {Visit} */
function currentVisit() {
  if (!history.state) history.replaceState(crypto.randomUUID(), "");
  const found = visits.get(history.state) ?? { values: new Map() };
  visits.set(history.state, found);
  return found;
}

// A view fills as its answers come, so the place is set again at each change, until the person moves.
const holder = new MutationObserver(settle);
const hold = () => holder.observe(document.body, { childList: true, subtree: true });
for (const type of ["wheel", "keydown", "pointerdown"]) addEventListener(type, () => holder.disconnect(), { capture: true, passive: true });
hold();

function settle() {
  if (!visit.scrolled) {
    document.querySelector(".sought")?.scrollIntoView();
    return;
  }
  visit.scrolled.forEach((top, i) => document.querySelector(SCROLLERS[i])?.scrollTo({ top }));
  // What stands above the passage that was being read may have grown since.
  const passage = document.getElementById(visit.reading?.id ?? "");
  if (passage && visit.reading) passage.closest(".pane")?.scrollBy(0, passage.getBoundingClientRect().top - visit.reading.top);
  const links = [...document.querySelectorAll("a")];
  links.find((each) => each.getAttribute("href") === visit.link && each.closest(".hits"))?.focus({ preventScroll: true });
}

/** Call it when the address has changed, before the page is drawn again. */
export function arrive() {
  visit.scrolled = SCROLLERS.map((selector) => document.querySelector(selector)?.scrollTop ?? 0);
  const passages = [...document.querySelectorAll(".said")].map((each) => ({ id: each.id, top: each.getBoundingClientRect().top }));
  visit.reading = passages.findLast(({ top }) => top < innerHeight / 2);
  visit.link = document.activeElement?.getAttribute("href");
  visit = currentVisit();
  document.querySelector("main")?.scrollTo({ top: 0 });
  hold();
}

/**
 * Like useState, but a component that is shown again by Back or Forward gets the value that it had.
 * @template T
 * @param {string} name
 * @param {T} initial
 */
export function useRemembered(name, initial) {
  const state = useState(visit.values.has(name) ? /** @type {T} */ (visit.values.get(name)) : initial);
  visit.values.set(name, state[0]);
  return state;
}

// The place on the page is kept after the # of its address, as #view?name=value.

import { arrive } from "./place.js";
import { signal } from "./signal.js";

/** @typedef {Record<string, string>} Params */

function read() {
  const [view, query] = location.hash.slice(1).split("?");
  return { view: view || "review", params: Object.fromEntries(new URLSearchParams(query)) };
}

export const route = signal(read());
addEventListener("hashchange", () => {
  arrive();
  route.set(read());
});

/**
 * @param {string} view
 * @param {Params} [params]
 */
export function link(view, params = {}) {
  const query = String(new URLSearchParams(Object.entries(params).filter(([, value]) => value)));
  return `#${view}${query && "?"}${query}`;
}

/**
 * Changes some parameters without adding a step to the browser's history.
 * @param {Params} changed
 */
export function amend(changed) {
  const { view, params } = route.get();
  const next = { view, params: { ...params, ...changed } };
  route.set(next);
  history.replaceState(history.state, "", link(view, next.params));
}

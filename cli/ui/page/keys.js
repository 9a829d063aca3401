import { useLayoutEffect, useRef } from "./vendor/preact.js";

/** Holding one of these moves on. Holding any other acts once, so that a stuck key approves nothing unseen. */
const REPEATING = ["j", "k", "ArrowDown", "ArrowUp"];

const SCROLLING = ["ArrowDown", "ArrowUp", "PageDown", "PageUp", "Home", "End", " "];

/** Gives the focus to the part of the view that is read, since the browser scrolls what has it. */
export function focusContent() {
  const content = /** @type {HTMLElement} */ (document.querySelector(".pane, .walk .rail") ?? document.querySelector("main"));
  content.tabIndex = -1;
  content.focus({ preventScroll: true });
}

addEventListener("keydown", (event) => {
  const target = document.activeElement ?? document.body;
  if (!SCROLLING.includes(event.key) || target.closest("dialog, input, select, textarea")) return;
  const pressesButton = event.key === " " && target.matches("button");
  const isInContent = target.closest(".pane, .page, .walk .rail");
  if (!pressesButton && !isInContent) focusContent();
});

/**
 * Binds keys while a component is shown, except while the person is typing or a dialog is open.
 * @param {Record<string, (() => unknown) | undefined>} bindings
 */
export function useKeys(bindings) {
  const latest = useRef(bindings);
  latest.current = bindings;
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function press(event) {
      const typing = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select");
      const action = latest.current[event.key];
      if (!action || typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      if (!event.repeat || REPEATING.includes(event.key)) action();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

/**
 * Returns bindings that move the focus through the elements that match a selector.
 * @param {string} selector
 */
export function stepThrough(selector) {
  /** @param {number} by */
  const step = (by) => () => {
    const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
    all[all.findIndex((element) => element === document.activeElement) + by]?.focus();
  };
  return { j: step(1), k: step(-1), ArrowDown: step(1), ArrowUp: step(-1) };
}

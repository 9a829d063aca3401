import { call } from "../api.js";
import { html, useLayoutEffect, useRef } from "../vendor/preact.js";

// The one place where text becomes HTML, and only what ../../markdown.go has rendered.
const rules = { createHTML: (/** @type {string} */ markup) => markup };
/** @type {typeof rules} */
const policy = Reflect.get(window, "trustedTypes")?.createPolicy("markdown", rules) ?? rules;

/** @type {Map<string, string>} By its source. A view that is shown again then has its full height at once. */
const rendered = new Map();

/**
 * Shows the source at once, and its rendering as soon as that comes.
 * @param {{source: string}} props
 */
export function Markdown({ source }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    let element = box.current;
    /** @param {string} markup */
    function fill(markup) {
      rendered.set(source, markup);
      if (element) element.innerHTML = policy.createHTML(markup);
    }
    const known = rendered.get(source);
    if (known === undefined) {
      element?.replaceChildren(source);
      call("markdown", source).then(fill, () => {}); // The source stays, and the page says that the server is down.
    } else {
      fill(known);
    }
    return () => void (element = null);
  }, [source]);
  return html`<div class="markdown" dir="auto" ref=${box}></div>`;
}

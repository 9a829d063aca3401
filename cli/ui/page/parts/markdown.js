import { call } from "../api.js";
import { html, useLayoutEffect, useRef } from "../vendor/preact.js";

// The one place where text becomes HTML, and only what ../../markdown.go has rendered.
const rules = { createHTML: (/** @type {string} */ rendered) => rendered };
/** @type {typeof rules} */
const policy = Reflect.get(window, "trustedTypes")?.createPolicy("markdown", rules) ?? rules;

/**
 * Shows the source at once, and its rendering as soon as that comes.
 * @param {{source: string}} props
 */
export function Markdown({ source }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    let element = box.current;
    element?.replaceChildren(source);
    call("markdown", source).then((rendered) => element && (element.innerHTML = policy.createHTML(rendered)), () => {});
    return () => void (element = null);
  }, [source]);
  return html`<div class="markdown" ref=${box}></div>`;
}

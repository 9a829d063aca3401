import { signal } from "../signal.js";
import { html, useLayoutEffect, useRef } from "../vendor/preact.js";

/** @import { VNode } from "preact" */

const content = signal(/** @type {VNode | null} */ (null));

/** Opens a dialog, whose heading has the id dialog-title. */
export const show = (/** @type {VNode} */ body) => content.set(body);
export const close = () => content.set(null);

export function Dialogs() {
  const body = content.use();
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => (body ? dialog.current?.showModal() : dialog.current?.close()), [body]);
  return html`<dialog ref=${dialog} aria-labelledby="dialog-title" onCancel=${close}>${body}</dialog>`;
}

/**
 * Asks for the reason of an act.
 * @param {{title: string, verb: string, label: string, required?: boolean}} question
 * @param {(reason: string) => unknown} then
 */
export function ask({ title, verb, label, required }, then) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    then(String(new FormData(event.target).get("reason") ?? ""));
    close();
  }
  show(html`
    <form onSubmit=${submit}>
      <h2 id="dialog-title">${title}</h2>
      <label>${label}<input name="reason" required=${required} pattern=${required ? ".*\\S.*" : undefined} title="A few words" autocomplete="off" /></label>
      <div class="actions">
        <button class="primary">${verb}<kbd aria-hidden="true">Enter</kbd></button>
        <button type="button" onClick=${close}>Cancel<kbd aria-hidden="true">Esc</kbd></button>
      </div>
    </form>`);
}

// Says how acts ended.

import { signal } from "../signal.js";
import { html } from "../vendor/preact.js";
import { Button } from "./labels.js";

const success = signal(/** @type {{text: string, undo?: () => unknown} | null} */ (null));
const failures = signal(/** @type {{text: string, cause: string, times: number}[]} */ ([]));

/**
 * Takes the place of the last success. It stays until it is dismissed, so that it cannot be missed.
 * @param {string} text
 * @param {() => unknown} [undo]
 */
export const notify = (text, undo) => success.set({ text, undo });

/** @param {string} cause */
const without = (cause) => failures.get().filter((each) => each.cause !== cause);

/**
 * A failure stays until it is dismissed. Those with one cause share a notice.
 * @param {string} text
 * @param {string} cause
 */
export function notifyFailure(text, cause) {
  const earlier = failures.get().find((each) => each.cause === cause)?.times ?? 0;
  failures.set([...without(cause), { text, cause, times: earlier + 1 }]);
}

export function Notices() {
  const last = success.use();
  return html`
    <div class="notices" role="status">
      ${failures.use().map(({ text, cause, times }) => html`
        <p class="failed">
          <span>${text}${times > 1 && `, and ${times - 1} more`}. ${cause}</span>
          <${Button} kind="quiet" label="Dismiss" run=${() => failures.set(without(cause))} />
        </p>`)}
      ${last && html`
        <p>
          <span class="title">${last.text}</span>
          ${last.undo && html`<${Button} kind="quiet" label="Undo" press="u" run=${last.undo} />`}
          <button class="quiet" aria-label="Dismiss" onClick=${() => success.set(null)}>✕</button>
        </p>`}
    </div>`;
}

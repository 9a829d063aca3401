import { signal } from "../signal.js";
import { html } from "../vendor/preact.js";

const SHOWN_MS = 4000;
const notices = signal(/** @type {{text: string, failed: boolean}[]} */ ([]));

/** @param {object} notice */
const dismiss = (notice) => notices.set(notices.get().filter((each) => each !== notice));

/**
 * Says how an act ended. A success takes the place of the last one and fades; a failure stays until dismissed.
 * @param {string} text
 */
export function notify(text, failed = false) {
  const notice = { text, failed };
  notices.set([...notices.get().filter((each) => each.failed && each.text !== text), notice]);
  if (!failed) setTimeout(dismiss, SHOWN_MS, notice);
}

export const Notices = () => html`
  <div class="notices" role="status">
    ${notices.use().map((notice) => html`
      <p class=${notice.failed ? "failed" : ""}>
        <span>${notice.text}</span>
        ${notice.failed && html`<button class="quiet" onClick=${() => dismiss(notice)}>Dismiss</button>`}
      </p>`)}
  </div>`;

import { html } from "../vendor/preact.js";
import { close } from "./dialog.js";

const KEYS = [
  ["1 2 3 4 5 6", "Go to a view"],
  ["/", "Search"],
  ["j k", "Next, previous"],
  ["a", "Approve, or confirm a stale note"],
  ["e", "Edit"],
  ["r", "Reject, or retire"],
  ["n c d", "A conflict: the newer replaces the older, they conflict, dismiss"],
  ["u", "Undo the last decision"],
  ["x", "Select, to approve or reject several"],
  ["*", "Select all or none"],
  ["o", "Open the note's page"],
];

export const Help = () => html`
  <h2 id="dialog-title">Keyboard shortcuts</h2>
  <dl class="fields keys">
    ${KEYS.map(([keys, meaning]) => html`<dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${meaning}</dd>`)}
  </dl>
  <div class="actions"><button onClick=${close}>Close<kbd aria-hidden="true">Esc</kbd></button></div>`;

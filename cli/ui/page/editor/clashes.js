import { Versions } from "../parts/diff.js";
import { Button } from "../parts/labels.js";
import { html } from "../vendor/preact.js";

/** @import { Part } from "./merge.js" */

/**
 * The lines of one field that both the person and someone else changed, each place with its own choice.
 * @param {{title: string, parts: Part[], canKeepBoth: boolean, resolve: (parts: Part[]) => void}} props
 */
export const Clashes = ({ title, parts, canKeepBoth, resolve }) =>
  parts.map((part, i) => {
    if (typeof part === "string") return null;
    const choose = (/** @type {string[]} */ lines) => () => resolve(parts.toSpliced(i, 1, ...lines));
    return html`
      <section class="clash">
        <${Versions} before=${{ [title]: part.stored.join("\n") }} after=${{ [title]: part.yours.join("\n") }} titles=${["Stored now", "Yours"]} />
        <div class="actions">
          <${Button} label="Keep the stored" run=${choose(part.stored)} />
          <${Button} label="Keep yours" run=${choose(part.yours)} />
          ${canKeepBoth && html`<${Button} label="Keep both" run=${choose([...part.stored, ...part.yours])} />`}
        </div>
      </section>`;
  });

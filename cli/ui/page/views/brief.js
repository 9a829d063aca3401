import { useQuery } from "../api.js";
import { Empty, Menu, Pending } from "../parts/labels.js";
import { count } from "../parts/words.js";
import { amend } from "../route.js";
import { html } from "../vendor/preact.js";

const DETAILS = [["auto", "if it starts now"], ["headline", "if it starts after a break"], ["full", "if it asks for everything"]];

/** @param {{params: import("../route.js").Params}} props */
export function Brief({ params: { detail = "auto" } }) {
  const { data, error } = useQuery("brief", { detail });
  return html`
    <div class="page">
      <h1>What the next session will be told</h1>
      <div class="line">
        <${Menu} label="Show it" value=${detail} options=${DETAILS} choose=${(/** @type {string} */ value) => amend({ detail: value })} />
        ${data && html`<span class="end muted">${count([...data].length, "character")}, word for word</span>`}
      </div>
      ${data === undefined ? html`<${Pending} error=${error} />`
        : data ? html`<pre class="card brief">${data}</pre>`
        : html`<${Empty} title="Nothing to tell yet">Once an assistant has worked here, the next one starts with its task, its decisions and your notes.<//>`}
    </div>`;
}

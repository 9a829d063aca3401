import { useQuery } from "../api.js";
import { Empty, Menu, Pending } from "../parts/labels.js";
import { count } from "../parts/words.js";
import { amend } from "../route.js";
import { html, useLayoutEffect, useState } from "../vendor/preact.js";

const DETAILS = [["auto", "if it starts now"], ["headline", "if it starts after a break"], ["full", "if it asks for everything"]];
/** A brief changes with the clock alone: its ages grow, and after half an hour it is cut to a headline. */
const REFRESH_MS = 5000;
const QUOTE = /^((?:User|Assistant|Plan that the user approved|A subagent reported):)(.*)/s;

/** @param {{params: import("../route.js").Params}} props */
export function Brief({ params: { detail = "auto" } }) {
  const [tick, setTick] = useState(0);
  useLayoutEffect(() => {
    const timer = setInterval(() => document.hidden || setTick(Date.now()), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const { data, error } = useQuery("brief", { detail, tick });
  return html`
    <div class="page">
      <h1>What the next session will be told</h1>
      <div class="line">
        <${Menu} label="Show it" value=${detail} options=${DETAILS} choose=${(/** @type {string} */ value) => amend({ detail: value })} />
        ${data && html`<span class="end muted">${count([...data].length, "character")}, word for word</span>`}
      </div>
      ${data === undefined ? html`<${Pending} error=${error} />`
        : data ? html`<pre class="card brief">${data.split(/(?<=\n)/).map(toLine)}</pre>`
        : html`
          <${Empty} title="Nothing to tell yet">
            Once an assistant has worked here, the next one starts with its task, its conversation and your notes. <code>ecc doctor</code> shows which are set up.
          <//>`}
    </div>`;
}

/**
 * Sets a quote of the conversation apart from what the brief says itself, and changes no character.
 * @param {string} line
 */
function toLine(line) {
  const [, speaker, words] = line.match(QUOTE) ?? [];
  return speaker ? html`<span class="quote"><b>${speaker}</b>${words}</span>` : line;
}

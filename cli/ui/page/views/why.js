// The notes, commits and conversation behind a file or one of its lines.

import { useQuery } from "../api.js";
import { Empty, File, Pending } from "../parts/labels.js";
import { Snippet } from "../parts/snippet.js";
import { link } from "../route.js";
import { html } from "../vendor/preact.js";

const RECENT_FILES = 12;

/** @param {{params: import("../route.js").Params}} props */
export function Why({ params: { path = "" } }) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function go(event) {
    event.preventDefault();
    location.hash = link("why", { path: String(new FormData(event.target).get("path")).trim() });
  }
  return html`
    <div class="page why" key=${path}>
      <h1>Why a file is as it is</h1>
      <form class="line" onSubmit=${go}>
        <input name="path" type="search" defaultValue=${path} autocomplete="off" aria-label="File" placeholder="src/cart.go, or src/cart.go:42 for one line" />
        <button>Look</button>
        ${path && html`<a class="end" href=${link("graph", { start: path.replace(/:\d+$/, "") })}>Show in the graph</a>`}
      </form>
      ${path ? html`<${Answer} path=${path} />` : html`<${Recent} />`}
    </div>`;
}

function Recent() {
  const { data: paths, error } = useQuery("changed", { k: RECENT_FILES });
  if (!paths) return html`<${Pending} error=${error} />`;
  if (paths.length === 0) {
    return html`<${Empty} title="No edits yet">Any file's commits can be shown. For the conversation behind it, run <code>ecc import transcript</code>.<//>`;
  }
  return html`<h3>Changed lately</h3><ul class="plain">${paths.map((path) => html`<li><${File} path=${path} /></li>`)}</ul>`;
}

/** @param {{path: string}} props */
function Answer({ path }) {
  const { data, error } = useQuery("why", { path });
  if (data === undefined) return html`<${Pending} error=${error} />`;
  // The element around it, and its first line, are for an assistant.
  const lines = data.split("\n").filter((line) => !/^(<\/?ecc-memory>$|Behind )/.test(line));
  return html`<div class="answer">${lines.map(toElement)}</div>`;
}

/**
 * A line is an item, which may begin with the id of a note or an event, or else the heading of the items below it.
 * @param {string} line
 */
function toElement(line) {
  const [isItem, id, text] = line.match(/^- (?:\[([ne]-[\w-]+)\] )?(.*)/) ?? [];
  if (!isItem) return html`<h3>${line.replace(/:$/, "").replace(/\bsession \S+ \(/, "a session (")}</h3>`;
  if (!id) return html`<p class="card" dir="auto">${text}</p>`;
  const [, label = "", words = text] = text.match(/^(\w+:)(.*)/) ?? [];
  return html`
    <a class="card" dir="auto" href=${link(id.startsWith("n-") ? "note" : "event", { id })}>
      <span class="muted">${label}</span><${Snippet} text=${words} isMarkdown=${label === "assistant:"} />
    </a>`;
}

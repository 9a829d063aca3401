// The frame of the page. Each view is a row of VIEWS; api.js is how they reach the memory.

import { outage, useQuery, watch } from "./api.js";
import { dropSecondClick } from "./clicks.js";
import { Drafts } from "./editor/editor.js";
import { useKeys } from "./keys.js";
import { Dialogs, show } from "./parts/dialog.js";
import { Help } from "./parts/help.js";
import { Notices } from "./parts/notices.js";
import { count } from "./parts/words.js";
import { undo } from "./review/decided.js";
import { Review, useQueue } from "./review/review.js";
import { link, route } from "./route.js";
import { Sessions } from "./sessions/sessions.js";
import { html, render, useLayoutEffect, useState } from "./vendor/preact.js";
import { Brief } from "./views/brief.js";
import { EventPage } from "./views/event.js";
import { Graph } from "./views/graph.js";
import { NotePage } from "./views/note.js";
import { Search } from "./views/search.js";
import { Why } from "./views/why.js";

const VIEWS = [
  { name: "review", title: "Review", key: "1", View: Review },
  { name: "search", title: "Search", key: "2", View: Search },
  { name: "graph", title: "Graph", key: "3", View: Graph },
  { name: "sessions", title: "Sessions", key: "4", View: Sessions },
  { name: "brief", title: "Next session", key: "5", View: Brief },
  { name: "why", title: "Why", key: "6", View: Why },
  { name: "note", title: "Note", View: NotePage },
  { name: "event", title: "Event", View: EventPage },
];
const TABS = VIEWS.filter((view) => view.key);

function App() {
  const { view, params } = route.use();
  const { name, title, View } = VIEWS.find((each) => each.name === view) ?? VIEWS[0];
  const status = useQuery("status").data;
  const project = status?.root.split(/[\\/]/).pop() ?? "";
  const queue = useQueue();
  const down = outage.use();
  const help = () => show(html`<${Help} />`);
  useLayoutEffect(() => void (document.title = `${title} · ${project} · ecc`), [title, project]);
  useKeys({
    ...Object.fromEntries(TABS.map((tab) => [tab.key, () => (location.hash = link(tab.name))])),
    "/": () => (name === "search" ? document.getElementById("query")?.focus() : (location.hash = link("search"))),
    "?": help,
    u: undo,
  });
  return html`
    <header class="top">
      <span class="brand" title=${status?.root}><img src="icon.svg" alt="" /><b>ecc</b><span>${project}</span></span>
      <nav aria-label="Views">
        ${TABS.map((tab) => html`
          <a href=${link(tab.name)} aria-current=${tab.name === name ? "page" : undefined}>
            ${tab.title}${tab.name === "review" && queue.size > 0 && html`<span class="count">${queue.size.toLocaleString()}</span>`}
          </a>`)}
      </nav>
      <span class="totals">${status && `${count(status.notes, "note")} · ${count(status.events, "event")}`}</span>
      <button class="quiet" onClick=${help} aria-label="Keyboard shortcuts"><kbd>?</kbd></button>
    </header>
    ${down ? html`<p class="banner" role="alert">${down}</p>` : status && html`<${Trouble} status=${status} />`}
    <${Drafts} />
    <main><${View} key=${name} params=${params} queue=${queue} /></main>
    <${Dialogs} />
    <${Notices} />`;
}

/** @param {{status: import("./shapes.js").Status}} props */
function Trouble({ status }) {
  const [dismissed, dismiss] = useState("");
  const failures = (status.failures ?? []).slice(-1).map((failure) => `A hook failed: ${failure.message}`);
  const [first, ...others] = [...status.problems, ...failures];
  if (!first || first === dismissed) return null;
  return html`
    <p class="banner" role="status">
      <span>${first}${others.length > 0 && ` (and ${others.length} more)`}. Run <code>ecc doctor</code>.</span>
      <button class="quiet" onClick=${() => dismiss(first)}>Dismiss</button>
    </p>`;
}

addEventListener("click", dropSecondClick, { capture: true });
await watch();
render(html`<${App} />`, document.body);

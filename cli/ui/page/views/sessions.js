import { useQuery } from "../api.js";
import { useKeys } from "../keys.js";
import { Events } from "../parts/events.js";
import { Age, Badge, Empty, Menu, Pending } from "../parts/labels.js";
import { clock, count, day } from "../parts/words.js";
import { amend, link } from "../route.js";
import { html, useLayoutEffect, useState } from "../vendor/preact.js";
import { Handoff } from "./handoff.js";

const PAGE = 50;

/** @param {{params: import("../route.js").Params}} props */
export function Sessions({ params }) {
  const [limit, setLimit] = useState(PAGE);
  const { data: sessions, error } = useQuery("sessions", { limit });
  const id = params.id || sessions?.[0]?.id;
  /** @param {number} by */
  const step = (by) => () => amend({ id: sessions?.[sessions.findIndex((each) => each.id === id) + by]?.id ?? id ?? "" });
  useKeys({ j: step(1), k: step(-1) });
  useLayoutEffect(() => {
    if (id && !params.id) amend({ id }); // A newer session must not take the place of the one being read.
    document.querySelector(".rail [aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [id, params.id, !sessions]);
  if (!sessions) return html`<${Pending} error=${error} />`;
  if (!id) {
    return html`<${Empty} title="No sessions yet">They appear here as assistants work. To bring in earlier ones, run <code>ecc import transcript</code>.<//>`;
  }
  return html`
    <div class="split">
      <nav class="rail" aria-label="Sessions">
        ${sessions.map((session, i) => html`
          ${(i === 0 || day(session.updated) !== day(sessions[i - 1].updated)) && html`<h3>${day(session.updated)}</h3>`}
          <a class="row" href=${link("sessions", { id: session.id })} aria-current=${session.id === id ? "true" : undefined}>
            <span class="line">
              <${Badge} of=${session.assistant} />
              <span class="muted">${[count(session.events, "event"), session.worktree].filter(Boolean).join(" · ")}</span>
              <span class="end muted">${clock(session.updated)}</span>
            </span>
            <span class="title">${session.opening ?? session.id}</span>
          </a>`)}
        ${sessions.length === limit && html`<button onClick=${() => setLimit(limit + PAGE)}>Show earlier sessions</button>`}
      </nav>
      <${Session} key=${id} id=${id} />
    </div>`;
}

/** @param {{id: string}} props */
function Session({ id }) {
  const { data: handoff, error } = useQuery("handoff", { id });
  const [kinds, setKinds] = useState("");
  const [order, setOrder] = useState("recent");
  return html`
    <div class="pane">
      ${!handoff ? html`<${Pending} error=${error} />` : html`
        <div class="line">
          <${Badge} of=${handoff.assistant} /><${Badge} of=${handoff.status}>${handoff.status.replace("_", " ")}<//>
          <span class="muted">${handoff.time && html`<${Age} time=${handoff.time} />`}</span>
          <a class="end" href=${link("graph", { start: `session:${id}` })}>Show in the graph</a>
        </div>
        <h1 dir="auto">${handoff.headline || "A session with no task"}</h1>
        <div class="columns">
          <section><h3>Handoff</h3><${Handoff} handoff=${handoff} /></section>
          <section>
            <h3>What happened</h3>
            <div class="line">
              <${Menu} label="Show" value=${kinds} choose=${setKinds}
                options=${[["", "everything"], ["prompt reply", "the conversation"], ["edit", "edits"], ["command", "commands"]]} />
              <${Menu} label="Order" value=${order} choose=${setOrder} options=${[["recent", "newest first"], ["chronological", "oldest first"]]} />
            </div>
            <${Pages} key=${kinds + order} options=${{ session: id, order, kind: kinds ? kinds.split(" ") : [] }} />
          </section>
        </div>`}
    </div>`;
}

/**
 * A page of events, and on request the pages after it.
 * @param {{options: object, offset?: number}} props
 * @returns {import("preact").VNode}
 */
function Pages({ options, offset = 0 }) {
  const { data, error } = useQuery("events", { ...options, offset, k: PAGE + 1 });
  const [more, setMore] = useState(false);
  if (!data) return html`<${Pending} error=${error} />`;
  return html`
    ${data.length > 0 ? html`<${Events} events=${data.slice(0, PAGE)} />` : html`<p class="muted">None in this session.</p>`}
    ${data.length > PAGE && (more ? html`<${Pages} options=${options} offset=${offset + PAGE} />` : html`<button onClick=${() => setMore(true)}>Show more</button>`)}`;
}

import { useQuery } from "../api.js";
import { Badge, Empty, Menu, Pending } from "../parts/labels.js";
import { span } from "../parts/words.js";
import { amend, link } from "../route.js";
import { html } from "../vendor/preact.js";
import { Conversation, SAID } from "./conversation.js";
import { Handoff } from "./handoff.js";

/** The kinds of event that each choice shows. None means all. */
const SHOWS = new Map([["", []], ["conversation", SAID], ["edits", ["edit"]], ["commands", ["command"]]]);

/**
 * One session: where its work stands, then all that happened in it.
 * @param {{id: string, at?: string, show?: string}} props at is the event to open it at
 */
export function Session({ id, at, show = "" }) {
  const { data, error } = useQuery("list", { scope: "sessions", id: [id] });
  const session = data?.items[0];
  const handoff = useQuery("handoff", session ? { id } : null);
  if (!data) return html`<div class="pane"><${Pending} error=${error} /></div>`;
  if (!session) {
    return html`
      <div class="pane">
        <${Empty} title="No such session">
          It did no work, was pruned or forgotten, or ran on another machine. <code>ecc import transcript</code> brings in earlier ones.
        <//>
      </div>`;
  }
  const options = [...SHOWS.keys()].map((name) => [name, name || "everything"]);
  return html`
    <div class="pane session">
      <div class="line">
        <${Badge} of=${session.assistant} />
        <span class="muted">${[session.branch, span(session.started ?? session.time, session.time)].filter(Boolean).join(" · ")}</span>
        <a class="end" href=${link("graph", { start: `session:${id}` })}>Show in the graph</a>
      </div>
      <h1 dir="auto">${session.text}</h1>
      ${handoff.data ? html`<${Handoff} handoff=${handoff.data} />` : html`<${Pending} error=${handoff.error} />`}
      <div class="line">
        <h3>What happened</h3>
        <div class="line end"><${Menu} label="Show" value=${show} options=${options} choose=${(/** @type {string} */ value) => amend({ show: value })} /></div>
      </div>
      <${Conversation} key=${show} session=${id} kinds=${SHOWS.get(show) ?? []} at=${at} />
    </div>`;
}

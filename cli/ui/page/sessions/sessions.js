// The sessions by day, beside the one that is open.

import { useQuery } from "../api.js";
import { useKeys } from "../keys.js";
import { Badge, DateField, Empty, Menu, Pending } from "../parts/labels.js";
import { clock, day, dayKey, period } from "../parts/words.js";
import { useRemembered } from "../place.js";
import { amend, link } from "../route.js";
import { html, useLayoutEffect } from "../vendor/preact.js";
import { Session } from "./session.js";

/** @import { Params } from "../route.js" */
/** @import { Session as Listed } from "../shapes.js" */

const PAGE = 50;
const MAX_LISTED = 1000; // ecc_list's largest k

/**
 * Returns a row for each day on which a session worked, the latest first. Each has that day's first event.
 * @param {Listed[]} sessions
 */
const byDay = (sessions) =>
  sessions
    .flatMap((session) => {
      const spells = session.spells.toSorted((a, b) => a.time.localeCompare(b.time));
      const days = [...Map.groupBy(spells, ({ time }) => dayKey(time)).values()];
      return days.map(([first], i) => ({ session, ...first, number: i + 1, of: days.length }));
    })
    .sort((a, b) => b.time.localeCompare(a.time));

/** @param {{params: Params}} props */
export function Sessions({ params }) {
  const filters = { assistant: params.assistant, branch: params.branch, day: params.day };
  const isFiltered = Object.values(filters).some(Boolean);
  const [limit, setLimit] = useRemembered("sessions", PAGE);
  const { data: sessions, error } = useQuery("sessions", { assistant: params.assistant, branch: params.branch, ...period(params.day, params.day), k: limit });
  const rows = byDay(sessions ?? []).filter(({ time }) => !params.day || dayKey(time) === params.day);
  const ids = [...new Set(rows.map(({ session }) => session.id))];
  const id = params.id || ids[0];
  const isListed = ids.includes(id);
  /** @param {number} by */
  const step = (by) => () => {
    const next = ids[ids.indexOf(id) + by];
    if (next) amend({ id: next, at: "" });
  };
  useKeys({ j: step(1), k: step(-1) });
  useLayoutEffect(() => {
    if (id && !params.id) amend({ id }); // A newer session must not take the place of the one being read.
    if (!params.at || !document.querySelector(".rail :focus")) document.querySelector(".rail [aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [id, params.id, isListed]);
  useLayoutEffect(() => {
    // A link may lead to a session that is older than those listed.
    if (!isListed && !isFiltered && sessions?.length === limit) setLimit(Math.min(limit * 4, MAX_LISTED));
  }, [id, sessions]);
  if (!sessions) return html`<${Pending} error=${error} />`;
  if (!id && !isFiltered) {
    return html`<${Empty} title="No sessions yet">They appear here as assistants work. To bring in earlier ones, run <code>ecc import transcript</code>.<//>`;
  }
  return html`
    <div class="split">
      <nav class="rail" aria-label="Sessions">
        <${Filters} params=${params} />
        ${rows.length === 0 && html`<p class="muted">No session matches.</p>`}
        ${rows.map((row, i) => html`
          ${(i === 0 || dayKey(row.time) !== dayKey(rows[i - 1].time)) && html`<h3>${day(row.time)}</h3>`}
          <${Row} row=${row} current=${row.session.id === id} filters=${filters} />`)}
        ${sessions.length === limit && limit < MAX_LISTED && html`<button onClick=${() => setLimit(Math.min(limit + PAGE, MAX_LISTED))}>Show earlier sessions</button>`}
      </nav>
      ${id && html`<${Session} key=${`${id} ${params.at ?? ""}`} id=${id} at=${params.at} show=${params.show} />`}
    </div>`;
}

/** @param {{row: ReturnType<typeof byDay>[number], current: boolean, filters: Params}} props */
const Row = ({ row: { session, event, time, number, of }, current, filters }) => html`
  <a class="row" href=${link("sessions", { ...filters, id: session.id, at: number > 1 ? event : "" })} aria-current=${current ? "true" : undefined}>
    <span class="line single">
      <${Badge} of=${session.assistant} />
      <span class="muted branch">${session.branch}</span>
      <span class="end muted">${of > 1 && `day ${number} of ${of} · `}${clock(time)}</span>
    </span>
    <span class="title" dir="auto">${session.text}</span>
  </a>`;

/** @param {{params: Params}} props */
function Filters({ params }) {
  const assistants = useQuery("assistants").data ?? [];
  const branches = useQuery("branches").data ?? [];
  const set = (/** @type {string} */ name) => (/** @type {string} */ value) => amend({ [name]: value });
  return html`
    <div class="filters">
      <${Menu} label="Assistant" value=${params.assistant} options=${[["", "any"], ...assistants]} choose=${set("assistant")} />
      <${Menu} label="Branch" value=${params.branch} options=${[["", "any"], ...branches]} choose=${set("branch")} />
      <${DateField} label="Day" value=${params.day} choose=${set("day")} />
    </div>`;
}

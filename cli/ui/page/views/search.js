import { useQuery } from "../api.js";
import { stepThrough, useKeys } from "../keys.js";
import { Age, Badge, Empty, Menu, Pending } from "../parts/labels.js";
import { count, EVENT_KINDS, NOTE_TYPES, STATUSES } from "../parts/words.js";
import { amend, link } from "../route.js";
import { html, useLayoutEffect } from "../vendor/preact.js";

/** @import { Params } from "../route.js" */
/** @import { Hit } from "../shapes.js" */

const PAGE = 50;
const MAX_HITS = 1000; // ecc_recall's largest k
const FILTERS = ["scope", "type", "status", "assistant", "tag", "after", "before", "order"];
const VERDICTS = { strong: "A good match.", weak: "The nearest candidates. Check them before you act.", none: "No whole word matches. These notes hold the letters." };

/**
 * With words it recalls; without, it lists the newest notes.
 * @param {{params: Params}} props
 */
export function Search({ params }) {
  const query = params.q?.trim();
  const k = Number(params.k) || undefined;
  const filters = Object.fromEntries(FILTERS.filter((name) => params[name]).map((name) => [name, params[name]]));
  const scope = filters.scope ?? (EVENT_KINDS.includes(filters.type) ? "events" : "notes");
  const found = useQuery("search", query ? { query, options: { ...filters, k, detail: "snippet" } } : null);
  const listed = useQuery("list", query ? null : { ...filters, scope, k: k ?? PAGE, detail: "compact" });
  const { error, busy } = query ? found : listed;
  const hits = found.data?.hits ?? listed.data?.items;
  const more = query ? found.data?.verdict !== "none" && (!k || hits?.length === k) : listed.data?.next_offset;
  const steps = stepThrough(".hits a");
  useKeys(steps);
  useLayoutEffect(() => void document.getElementById("query")?.focus(), []);
  /** @param {KeyboardEvent} event */
  const leave = (event) => void (["ArrowDown", "Enter"].includes(event.key) && !event.isComposing && (event.preventDefault(), steps.j()));
  return html`
    <div class="page" role="search">
      <input id="query" type="search" aria-label="Search notes and events" placeholder="Search notes and events" autocomplete="off"
        value=${params.q ?? ""} onKeyDown=${leave}
        onInput=${(/** @type {{target: HTMLInputElement}} */ event) => amend({ q: event.target.value, k: "" })} />
      <${Filters} params=${params} />
      <div class="results" aria-busy=${String(busy)}>
        ${!hits ? html`<${Pending} error=${error} />`
          : hits.length === 0 ? html`<${Nothing} query=${query} filtered=${Object.keys(filters).length > 0} />`
          : html`
            <p class="line verdict" role="status">
              ${found.data ? html`<${Badge} of=${found.data.verdict} /> ${VERDICTS[found.data.verdict]}` : `The newest ${scope === "events" ? "events" : "notes"}`}
              <span class="end">${count(hits.length, "result")}</span>
            </p>
            <ol class="hits">${hits.map((hit) => html`<${Result} key=${hit.id} hit=${hit} query=${query} />`)}</ol>
            ${more && hits.length < MAX_HITS && html`
              <button onClick=${() => amend({ k: String(Math.min(hits.length + PAGE, MAX_HITS)) })}>Show ${query ? "weaker matches" : "more"}</button>`}`}
      </div>
    </div>`;
}

/** @param {{params: Params}} props */
function Filters({ params }) {
  const assistants = useQuery("assistants").data ?? [];
  const any = ["", "any"];
  /** @type {[string, string, (string | string[])[]][]} */
  const menus = [
    ["scope", "Look in", [any, "notes", "events"]],
    ["type", "Type", [any, ...NOTE_TYPES, ...EVENT_KINDS]],
    ["status", "Status", [["", "live"], ...STATUSES]],
    ["assistant", "Assistant", [any, ...assistants]],
    ["order", "Order", [["", "best"], ["recent", "newest"], ["chronological", "oldest"]]],
  ];
  return html`
    <div class="filters">
      ${menus.map(([name, label, options]) => html`
        <${Menu} label=${label} value=${params[name]} options=${options} choose=${(/** @type {string} */ value) => amend({ [name]: value })} />`)}
      ${[["tag", "Tag", "text"], ["after", "After", "date"], ["before", "Before", "date"]].map(([name, label, type]) => html`
        <label>${label}
          <input type=${type} value=${params[name] ?? ""}
            onInput=${(/** @type {{target: HTMLInputElement}} */ event) => amend({ [name]: event.target.value })} />
        </label>`)}
    </div>`;
}

/** @param {{query?: string, filtered: boolean}} props */
function Nothing({ query, filtered }) {
  if (!query && !filtered) {
    return html`<${Empty} title="No notes yet">Assistants propose them as they work, or add one with <code>ecc remember</code>. Type above to search events.<//>`;
  }
  return html`
    <${Empty} title="Nothing matches">
      ${filtered ? html`Try other words, or <a href=${link("search", { q: query ?? "" })}>clear the filters</a>.` : "Try other words, or fewer."}
    <//>`;
}

/** @param {{hit: Hit, query?: string}} props */
function Result({ hit, query = "" }) {
  const [first, ...rest] = hit.source === "note" ? hit.text.split("\n") : ["", hit.text];
  return html`
    <li>
      <a href=${link(hit.source, { id: hit.id })}>
        <span class="line">
          <${Badge} of=${hit.type} /><${Badge} of=${hit.status === "approved" ? "" : hit.status} /><${Badge} of=${hit.stale ? "stale" : ""} />
          ${hit.via && html`<span class="muted">replaces a note that matched</span>`}
          <span class="end muted">${hit.assistant && `${hit.assistant} · `}<${Age} time=${hit.time} /></span>
        </span>
        ${first && html`<strong dir="auto">${marked(first, query)}</strong>`}
        ${rest.length > 0 && html`<span class="snippet" dir="auto">${marked(rest.join(" "), query)}</span>`}
      </a>
    </li>`;
}

/**
 * Marks the query's longer words in a text.
 * @param {string} text
 * @param {string} query
 */
function marked(text, query) {
  const words = query.match(/[\p{L}\p{N}]{4,}|[^\p{ASCII}\s\p{P}]{2,}/gu);
  return words ? text.split(new RegExp(`(${words.join("|")})`, "iu")).map((part, i) => (i % 2 ? html`<mark>${part}</mark>` : part)) : text;
}

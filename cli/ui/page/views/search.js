import { useQuery } from "../api.js";
import { stepThrough, useKeys } from "../keys.js";
import { Age, Badge, DateField, Empty, Menu, Pending } from "../parts/labels.js";
import { Snippet } from "../parts/snippet.js";
import { EVENT_KINDS, MARKDOWN_KINDS, NOTE_TYPES, period, splitNote, STATUSES } from "../parts/words.js";
import { useRemembered } from "../place.js";
import { amend, link } from "../route.js";
import { html, useLayoutEffect } from "../vendor/preact.js";

/** @import { Params } from "../route.js" */
/** @import { Hit } from "../shapes.js" */

const PAGE = 50;
const MAX_HITS = 1000; // ecc_recall's largest k
const FILTERS = ["scope", "type", "status", "assistant", "tag", "order"];
/** A longer query is not a word that is half typed. */
const MAX_LETTERS = 100;
const VERDICTS = { strong: "A good match.", weak: "The nearest candidates. Check them before you act.", none: "No whole word matches. These notes hold the letters." };

/**
 * Returns a GLOB pattern for texts that hold the query in either case. SQLite's own lower() knows only ASCII.
 * @param {string} query
 */
function holding(query) {
  const letters = [...query.normalize()].map((letter) => {
    const cases = [letter.toLowerCase(), letter.toUpperCase()].filter((each) => [...each].length === 1 && each !== letter);
    return cases.length > 0 || "*?[".includes(letter) ? `[${letter}${cases.join("")}]` : letter;
  });
  return letters.length > MAX_LETTERS ? null : `*${letters.join("")}*`;
}

/**
 * With words it recalls. Without, it lists what passes the filters, or else the newest notes.
 * @param {{params: Params}} props
 */
export function Search({ params }) {
  const query = params.q?.trim();
  const chosen = Object.fromEntries(FILTERS.map((name) => [name, params[name] || undefined]));
  const filters = { ...chosen, ...period(params.from, params.to) };
  const filtered = Object.entries(filters).some(([name, value]) => value && name !== "order");
  const scope = chosen.scope ?? (filtered ? "all" : "notes");
  const found = useQuery("search", query ? { query, pattern: holding(query), options: { ...filters, detail: "snippet" } } : null);
  const listing = { ...filters, scope, k: PAGE, detail: "compact" };
  const listed = useQuery("list", query ? null : listing);
  const { error, busy } = query ? found : listed;
  const hits = found.data?.hits ?? listed.data?.items;
  const hasMore = query ? found.data?.verdict !== "none" : Boolean(listed.data?.next_offset);
  const steps = stepThrough(".hits a");
  useKeys(hits?.length ? steps : {});
  useLayoutEffect(() => void document.getElementById("query")?.focus({ preventScroll: true }), []);
  /** @param {KeyboardEvent} event */
  function leave(event) {
    if (!["ArrowDown", "Enter"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    steps.j();
  }
  const heading = `The ${chosen.order === "chronological" ? "oldest" : "newest"} ${scope === "all" ? "notes and events" : scope}`;
  return html`
    <div class="page" role="search">
      <input id="query" type="search" aria-label="Search notes and events" placeholder="Search notes and events" autocomplete="off"
        value=${params.q ?? ""} onKeyDown=${leave} onInput=${(/** @type {{target: HTMLInputElement}} */ event) => amend({ q: event.target.value })} />
      <${Filters} params=${params} />
      <div class="results" aria-busy=${String(busy)}>
        ${!hits ? html`<${Pending} error=${error} />`
          : hits.length === 0 ? html`<${Nothing} query=${query} filtered=${filtered} />`
          : html`
            <p class="line verdict" role="status">${found.data ? html`<${Badge} of=${found.data.verdict} /> ${VERDICTS[found.data.verdict]}` : heading}</p>
            <${Hits} hits=${hits} query=${query} />
            ${hasMore && html`<${More} key=${link("", params)} query=${query} options=${query ? filters : listing} shown=${hits} />`}`}
      </div>
    </div>`;
}

/**
 * On request, the results after those shown. A deeper search may rank them all anew, so it only adds to them.
 * @param {{query?: string, options: object, shown: Hit[], page?: number}} props
 * @returns {import("preact").ComponentChildren}
 */
function More({ query, options, shown, page = 1 }) {
  const [wanted, setWanted] = useRemembered(JSON.stringify([query, options, page]), false);
  const k = Math.min(shown.length + PAGE, MAX_HITS);
  const found = useQuery("search", wanted && query ? { query, options: { ...options, k, detail: "snippet" } } : null);
  const listed = useQuery("list", wanted && !query ? { ...options, offset: page * PAGE } : null);
  if (!wanted) return html`<button onClick=${() => setWanted(true)}>Show ${query ? "weaker matches" : "more"}</button>`;
  const all = found.data?.hits ?? listed.data?.items;
  if (!all) return html`<${Pending} error=${found.error ?? listed.error} />`;
  const hits = all.filter(({ id }) => !shown.some((hit) => hit.id === id));
  if (hits.length === 0) return html`<p class="muted">There are no more.</p>`;
  const hasMore = query ? all.length === k && k < MAX_HITS : Boolean(listed.data?.next_offset);
  return html`
    ${query && page === 1 && html`<p class="verdict">Weaker matches</p>`}
    <${Hits} hits=${hits} query=${query} />
    ${hasMore && html`<${More} query=${query} options=${options} shown=${[...shown, ...hits]} page=${page + 1} />`}`;
}

/** @param {{hits: Hit[], query?: string}} props */
const Hits = ({ hits, query }) => html`<ol class="hits">${hits.map((hit) => html`<${Result} key=${hit.id} hit=${hit} query=${query} />`)}</ol>`;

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
      <label>Tag<input value=${params.tag ?? ""} onInput=${(/** @type {{target: HTMLInputElement}} */ event) => amend({ tag: event.target.value })} /></label>
      <${DateField} label="From" value=${params.from} choose=${(/** @type {string} */ from) => amend({ from })} />
      <${DateField} label="To" value=${params.to} choose=${(/** @type {string} */ to) => amend({ to })} />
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
  const { summary, rest } = hit.source === "note" ? splitNote(hit.text) : { summary: "", rest: hit.text };
  const isMarkdown = hit.source === "note" || MARKDOWN_KINDS.includes(hit.type);
  return html`
    <li>
      <a href=${link(hit.source, { id: hit.id })}>
        <span class="line">
          <${Badge} of=${hit.type} /><${Badge} of=${hit.status === "approved" ? "" : hit.status} /><${Badge} of=${hit.stale ? "stale" : ""} />
          ${hit.via && html`<span class="muted">replaces a note that matched</span>`}
          <span class="end muted">${hit.assistant && `${hit.assistant} · `}<${Age} time=${hit.time} /></span>
        </span>
        ${summary && html`<strong dir="auto"><${Snippet} text=${summary} query=${query} /></strong>`}
        ${rest && html`<span class="snippet" dir="auto"><${Snippet} text=${rest} query=${query} isMarkdown=${isMarkdown} /></span>`}
      </a>
    </li>`;
}

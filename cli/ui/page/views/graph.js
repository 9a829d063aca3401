import { useQuery } from "../api.js";
import { Badge, Empty, Pending } from "../parts/labels.js";
import { EVENT_KINDS, NOTE_TYPES, shortMoment, splitNote } from "../parts/words.js";
import { useRemembered } from "../place.js";
import { link } from "../route.js";
import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";

/** @import { Graph as Found, Node } from "../shapes.js" */

/** How many neighbours one click adds. More than this at once cannot be read. */
const STEP = 16;
const STARTS = 8;
const MAX_NEIGHBOURS = 2000; // ecc_graph_bfs's largest k

/** @param {{params: import("../route.js").Params}} props */
export function Graph({ params: { start = "" } }) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function go(event) {
    event.preventDefault();
    location.hash = link("graph", { start: String(new FormData(event.target).get("start")).trim() });
  }
  return html`
    <div class="graph" key=${start}>
      <form class="line" onSubmit=${go}>
        <input name="start" type="search" defaultValue=${start} autocomplete="off" aria-label="Start from" placeholder="A file's path, or words from a note" />
        <button>Draw</button>
      </form>
      ${start ? html`<${Walk} start=${start} />` : html`<${Starts} />`}
    </div>`;
}

function Starts() {
  const listed = useQuery("list", { scope: "notes", k: STARTS, detail: "compact" });
  const { data: paths, error } = useQuery("changed", { k: STARTS });
  const notes = listed.data?.items;
  if (!notes || !paths) return html`<${Pending} error=${listed.error ?? error} />`;
  const groups = Object.entries({ "Start from a recent note": notes, "Start from a file changed lately": paths.map((path) => ({ id: path, type: "file", text: path })) });
  if (notes.length + paths.length === 0) {
    return html`<${Empty} title="Nothing to draw yet">The graph links notes, files, sessions and errors, and grows as assistants work. To bring in earlier work, run <code>ecc import transcript</code>.<//>`;
  }
  return html`
    <div class="page columns">
      ${groups.map(([title, starts]) => starts.length > 0 && html`
        <section>
          <h3>${title}</h3>
          ${starts.map(({ id, type, text }) => html`<a class="row node" data-tone=${type} href=${link("graph", { start: id })}><span class="title">${splitNote(text).summary}</span></a>`)}
        </section>`)}
    </div>`;
}

/** @param {{start: string}} props */
function Walk({ start }) {
  const [opened, setOpened] = useRemembered("opened", /** @type {Record<string, number>} */ ({}));
  const [chosen, choose] = useRemembered("chosen", "");
  const { data, error } = useQuery("graph", { start, k: STEP, opened });
  if (!data) return html`<${Pending} error=${error} />`;
  if (data.nodes.length === 0) {
    return html`<${Empty} title="Nothing in the graph is called that">Give a path from the project's top folder, or <a href=${link("search", { q: start })}>search for it</a>.<//>`;
  }
  const nodes = [...Map.groupBy(data.nodes, ({ id }) => id).values()].map(([first]) => named(first));
  const current = nodes.find((node) => node.id === chosen) ?? nodes[0];
  const more = data.nodes.findLast((node) => node.id === current.id && node.depth === 0)?.more;
  /** @param {string} id */
  function open(id) {
    choose(id);
    setOpened((now) => ({ ...now, [id]: Math.min((now[id] ?? (id === nodes[0].id ? STEP : 0)) + STEP, MAX_NEIGHBOURS) }));
  }
  const page = pageOf(current);
  return html`
    <div class="walk">
      <${Canvas} graph=${{ nodes, edges: data.edges }} data=${data} chosen=${current.id} open=${open} />
      <aside class="rail" aria-label="Nodes">
        <div class="chosen">
          <div class="line"><${Badge} of=${current.type} /><${Badge} of=${current.status} /><${Badge} of=${current.stale ? "stale" : ""} /></div>
          <h2 dir="auto">${current.label}</h2>
          ${current.when && html`<p class="muted">${current.when}</p>`}
          <div class="line">
            ${page && html`<a href=${page}>Open</a>`}
            <a href=${link("graph", { start: current.id })}>Start from here</a>
            ${more && html`<button class="more" onClick=${() => open(current.id)}>Show more links</button>`}
          </div>
        </div>
        <h3>Click a node to follow its links</h3>
        ${nodes.map((node) => html`
          <button key=${node.id} class="row node" data-tone=${node.type} aria-current=${node === current ? "true" : undefined} onClick=${() => open(node.id)}>
            <span>
              <span class="title">${node.label}</span>
              <span class="muted">${[node.type, edgesToParent(node, data.edges), node.when].filter(Boolean).join(" · ")}</span>
            </span>
          </button>`)}
      </aside>
    </div>`;
}

/**
 * Gives a node the label that a person knows it by: a session's headline and local time, and an error's words without their folders.
 * @param {Node} node
 * @returns {Node}
 */
function named(node) {
  const label = node.type === "error" ? node.label.replaceAll(/(?:[\w.-]+\/)+(?=[\w.-]+\.\w+:)/g, "") : node.headline || node.label;
  return { ...node, label, when: node.time && shortMoment(node.time) };
}

/**
 * Names the edges between a node and the one that it was reached from, such as "changed, read".
 * @param {Node} node
 * @param {Found["edges"]} edges
 */
const edgesToParent = ({ id, parent }, edges) =>
  edges.filter(({ source, target }) => [source, target].includes(id) && [source, target].includes(parent ?? "")).map(({ edge }) => edge).join(", ");

/** @param {Node} node */
function pageOf({ id, type, label }) {
  if (type === "file") return link("why", { path: label });
  if (type === "session") return link("sessions", { id: id.slice("session:".length) });
  if (NOTE_TYPES.includes(type)) return link("note", { id });
  return EVENT_KINDS.includes(type) ? link("event", { id }) : "";
}

/** @param {{graph: Found, data: Found, chosen: string, open: (id: string) => void}} props */
function Canvas({ graph, data, chosen, open }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [drawing, setDrawing] = useState(/** @type {ReturnType<typeof import("./drawing.js").draw> | null} */ (null));
  const [layout] = useRemembered("layout", /** @type {import("./drawing.js").Layout} */ ({ positions: new Map() }));
  useLayoutEffect(() => {
    // Cytoscape is most of the page's weight, so it loads only here.
    const made = import("./drawing.js").then(({ draw }) => box.current && draw(box.current, layout, open));
    void made.then(setDrawing);
    return () => void made.then((ready) => ready?.destroy());
  }, []);
  useLayoutEffect(() => drawing?.update(graph, chosen), [drawing, data, chosen]);
  return html`<div class="canvas" ref=${box} role="img" aria-label="The graph. The list of nodes has the same content."></div>`;
}

// Draws the graph with Cytoscape, in the colours of the style sheets.

import cytoscape from "../vendor/cytoscape.js";

/** @import { Graph, Node } from "../shapes.js" */
/** @import { NodeSingular, Position, StylesheetJson } from "cytoscape" */

const LABEL_LENGTH = 44;
const EDGE_LENGTH = 130;
const MIN_FIT_ZOOM = 0.7; // Smaller labels cannot be read.
const MAX_FIT_ZOOM = 1.25;
const MAX_STRETCH = 1.5;
/** @type {Record<string, "round-rectangle" | "round-diamond" | "round-triangle">} */
const SHAPES = { file: "round-rectangle", session: "round-diamond", error: "round-triangle" };

/** @typedef {{positions: Map<string, Position>, viewport?: {zoom: number, pan: Position}}} Layout */

/**
 * @param {HTMLElement} container
 * @param {Layout} layout how the drawing was left, which is filled in when it is destroyed
 * @param {(id: string) => void} open
 */
export function draw(container, layout, open) {
  const cy = cytoscape({ container, style: style(container), minZoom: 0.15, maxZoom: 3, autounselectify: true, ...layout.viewport });
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  const restyle = () => void cy.style(style(container));
  scheme.addEventListener("change", restyle);
  cy.on("tap", "node", (event) => open(event.target.id()));
  cy.on("mouseover mouseout", "node", (event) => (container.style.cursor = event.type === "mouseover" ? "pointer" : ""));
  let size = `${cy.width()} ${cy.height()}`;
  cy.on("resize", () => {
    const before = size;
    size = `${cy.width()} ${cy.height()}`;
    if (size !== before) fit(cy);
  });
  return {
    /**
     * Makes the drawing match the graph. Nothing moves unless a node is new.
     * @param {Graph} graph
     * @param {string} chosen
     */
    update({ nodes, edges }, chosen) {
      const lines = toLines(edges);
      const wanted = new Set([...nodes, ...lines].map(({ id }) => id));
      const fresh = nodes.filter(({ id }) => cy.getElementById(id).empty());
      cy.elements().filter((element) => !wanted.has(element.id())).remove();
      fresh.forEach(({ id, parent }, i) => {
        const position = layout.positions.get(id) ?? beside(cy.getElementById(parent ?? ""), i / fresh.length);
        cy.add({ data: { id }, position });
      });
      for (const node of nodes) cy.getElementById(node.id).data({ label: [shorten(node), node.when].filter(Boolean).join("\n"), type: node.type, status: node.status ?? "" });
      cy.add(lines.filter(({ id }) => cy.getElementById(id).empty()).map((data) => ({ data })));
      cy.elements().removeClass("chosen");
      cy.getElementById(chosen).addClass("chosen").connectedEdges().addClass("chosen");
      if (fresh.every(({ id }) => layout.positions.has(id))) return;
      cy.layout({
        name: "cose", animate: false, fit: false, nodeDimensionsIncludeLabels: true, numIter: 400, gravity: 0.3,
        idealEdgeLength: () => EDGE_LENGTH / 2, nodeRepulsion: () => 200_000,
      }).run();
      stretch(cy);
      separate(cy);
      fit(cy);
    },
    destroy() {
      scheme.removeEventListener("change", restyle);
      layout.positions = new Map(cy.nodes().map((node) => [node.id(), node.position()]));
      layout.viewport = { zoom: cy.zoom(), pan: cy.pan() };
      cy.destroy();
    },
  };
}

/**
 * Returns one line for all the edges from one node to another, such as "changed, read".
 * @param {Graph["edges"]} edges
 */
const toLines = (edges) =>
  [...Map.groupBy(edges, ({ source, target }) => JSON.stringify([source, target])).values()].map((same) => {
    const line = { ...same[0], edge: same.map(({ edge }) => edge).sort().join(", ") };
    return { ...line, id: JSON.stringify(line) };
  });

/**
 * Gives the layout, which is about round, the shape of its window, so that labels can be drawn larger.
 * @param {import("cytoscape").Core} cy
 */
function stretch(cy) {
  const { w, h } = cy.nodes().boundingBox();
  const factor = Math.min(Math.max(Math.sqrt((cy.width() / cy.height()) * (h / w)), 1), MAX_STRETCH);
  cy.nodes().positions((node) => ({ x: node.position("x") * factor, y: node.position("y") / factor }));
}

/**
 * Moves a node down from any label that it covers, which the layout allows.
 * @param {import("cytoscape").Core} cy
 */
function separate(cy) {
  const boxes = cy.nodes().map((node) => ({ node, ...node.boundingBox() })).sort((a, b) => a.y1 - b.y1);
  boxes.forEach((box, i) => {
    const above = boxes.slice(0, i).filter(({ x1, x2 }) => x1 < box.x2 && box.x1 < x2);
    const down = Math.max(0, ...above.map(({ y2 }) => y2 - box.y1));
    box.y2 += down;
    box.node.shift("y", down);
  });
}

/**
 * Shows all of the graph if it can be read so, and otherwise what is around the chosen node.
 * @param {import("cytoscape").Core} cy
 */
function fit(cy) {
  cy.fit(undefined, 24);
  if (cy.zoom() < MIN_FIT_ZOOM) cy.zoom(MIN_FIT_ZOOM).center(cy.nodes(".chosen"));
  if (cy.zoom() > MAX_FIT_ZOOM) cy.zoom(MAX_FIT_ZOOM).center();
}

/**
 * @param {NodeSingular} parent may be empty
 * @param {number} turn the share of a full circle
 */
function beside(parent, turn) {
  if (parent.empty()) return { x: turn * EDGE_LENGTH, y: 0 };
  const { x, y } = parent.position();
  return { x: x + EDGE_LENGTH * Math.cos(2 * Math.PI * turn), y: y + EDGE_LENGTH * Math.sin(2 * Math.PI * turn) };
}

/** @param {Node} node */
function shorten({ type, label }) {
  const letters = [...(type === "file" ? label.split("/").slice(-2).join("/") : label)];
  return letters.length > LABEL_LENGTH ? `${letters.slice(0, LABEL_LENGTH).join("").trimEnd()}…` : letters.join("");
}

/**
 * @param {HTMLElement} container
 * @returns {StylesheetJson}
 */
function style(container) {
  const { color, backgroundColor, fontFamily } = getComputedStyle(container);
  /** @type {Record<string, string>} */
  const known = {};
  const tone = (/** @type {string} */ word) => (known[word] ??= toneOf(container, word));
  const text = { "font-family": fontFamily, "text-background-color": backgroundColor, "text-background-opacity": 0.85, "text-background-padding": "1px" };
  return [
    {
      selector: "node[type]",
      style: {
        ...text, color, label: "data(label)", "font-size": 12, "text-wrap": "wrap", "text-max-width": "140px", "text-valign": "bottom", "text-margin-y": 5,
        width: 22, height: 22,
        shape: (/** @type {NodeSingular} */ node) => SHAPES[node.data("type")] ?? "ellipse",
        "background-color": (/** @type {NodeSingular} */ node) => tone(node.data("type")),
      },
    },
    { selector: "node[status = 'superseded'], node[status = 'retired']", style: { opacity: 0.55 } },
    { selector: "node[type = 'session']", style: { "text-max-width": "190px" } },
    { selector: "node.chosen", style: { width: 30, height: 30, "border-width": 3, "border-color": color, "font-weight": "bold" } },
    {
      selector: "edge",
      style: { width: 1.2, "curve-style": "bezier", "target-arrow-shape": "triangle", "line-color": tone(""), "target-arrow-color": tone(""), "line-opacity": 0.4 },
    },
    { selector: "edge.chosen", style: { ...text, color: tone(""), label: "data(edge)", "font-size": 10, "text-rotation": "autorotate", "line-opacity": 0.9 } },
    { selector: "edge[edge = 'conflicts-with']", style: { "line-color": tone("error"), "target-arrow-color": tone("error"), "line-style": "dashed" } },
  ];
}

/**
 * Returns the colour that base.css gives a word.
 * @param {HTMLElement} container
 * @param {string} word
 */
function toneOf(container, word) {
  const probe = container.appendChild(Object.assign(document.createElement("span"), { className: "badge" }));
  probe.dataset.tone = word;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

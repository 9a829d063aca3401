// The queue of what waits for a person, beside the item that they are on.

import { useQuery } from "../api.js";
import { useKeys } from "../keys.js";
import { Age, Badge, Empty, Pending } from "../parts/labels.js";
import { count } from "../parts/words.js";
import { link } from "../route.js";
import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { actsOn, approve, reject, verdictsOn } from "./acts.js";
import { decided, stamp } from "./decided.js";
import { Acts, Conflict, Proposed } from "./item.js";

/** @import { Proposal, Suspect, Review as Answer } from "../shapes.js" */
/** @typedef {{key: string, group: string, note: Proposal, suspect?: Suspect}} Item */

/** Of each group. More come as these are cleared. */
const SHOWN = 100;
/** Conflicts come first, since a verdict may settle a proposal. */
const GROUPS = { suspects: "Suspected conflicts", proposals: "Proposals", stale: "Stale notes" };

/**
 * @param {Answer} review
 * @returns {Item[]}
 */
const toItems = (review) => [
  ...review.suspects.map((suspect) => ({ key: suspect.id, group: "suspects", note: suspect.newer, suspect })),
  ...review.proposals.map((note) => ({ key: note.id, group: "proposals", note })),
  ...review.stale.filter((note) => note.status === "approved").map((note) => ({ key: `stale ${note.id}`, group: "stale", note })),
];

/** Where the person was, kept while they look at other views. */
let place = { key: "", index: 0 };

/** @type {Answer | undefined} The last review, shown on coming back while the next is made. */
let latest;

export function Review() {
  const { data: answer, error } = useQuery("review", { k: SHOWN });
  const data = (latest = error ? undefined : (answer ?? latest));
  const gone = decided.use();
  if (!data) return html`<${Pending} error=${error} />`;
  const items = toItems(data).filter((item) => item.suspect || !gone.has(stamp(item.note)));
  if (items.length > 0) return html`<${Queue} items=${items} review=${data} />`;
  if (data.totals.proposals > data.proposals.length) return html`<${Pending} />`;
  return html`
    <${Empty} title="Nothing waits for you">
      Proposed notes, suspected conflicts and stale notes appear here as assistants work. Meanwhile, <a href=${link("search")}>browse the notes</a>.
    <//>`;
}

/** @param {{items: Item[], review: Answer}} props */
function Queue({ items, review }) {
  const [, setPlace] = useState(place);
  // A selection is of a revision, so a note that changes drops out of it.
  const [selected, setSelected] = useState(/** @type {string[]} */ ([]));
  const rail = useRef(/** @type {HTMLElement | null} */ (null));
  // The person stays on an item while others come and go. When it goes, the next takes its place.
  const found = items.findIndex((item) => item.key === place.key);
  const index = found >= 0 ? found : Math.min(place.index, items.length - 1);
  const { key, note, suspect, group } = items[index];
  place = { key, index };
  /** @param {number} to */
  const go = (to) => items[to] && setPlace((place = { key: items[to].key, index: to }));

  const proposals = items.filter((item) => item.group === "proposals").map((item) => item.note);
  const chosen = proposals.filter((each) => selected.includes(stamp(each)));
  /** @param {Proposal} one */
  const toggle = (one) => setSelected((now) => (now.includes(stamp(one)) ? now.filter((each) => each !== stamp(one)) : [...now, stamp(one)]));
  const toggleAll = () => setSelected(chosen.length < proposals.length ? proposals.map(stamp) : []);
  const bulk = [
    { label: `Approve ${count(chosen.length, "proposal")}`, press: "a", kind: "primary", run: () => approve(chosen) },
    { label: "Reject them", press: "r", run: () => reject(chosen) },
    { label: "Select none", press: "Escape", run: () => setSelected([]) },
  ];
  const [next, previous] = [() => go(place.index + 1), () => go(place.index - 1)];
  useKeys({
    j: next, ArrowDown: next, k: previous, ArrowUp: previous,
    x: () => group === "proposals" && (toggle(note), next()),
    "*": toggleAll,
    o: () => (location.hash = link("note", { id: note.before?.id ?? note.id })),
  });
  useLayoutEffect(() => void rail.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }), [key]);

  return html`
    <div class="split">
      <section class="rail queue" aria-label="Waiting for review" ref=${rail}>
        ${Object.entries(GROUPS).map(([name, title]) => {
          const size = items.filter((item) => item.group === name).length;
          const unlisted = Reflect.get(review.totals, name) - Reflect.get(review, name).length;
          return size > 0 && html`
            <div key=${name}>
              <h3>
                ${name === "proposals" && html`<input type="checkbox" aria-label="Select all proposals" checked=${chosen.length === size} onChange=${toggleAll} />`}
                ${title}<span class="end">${size}${unlisted > 0 && ` of ${(size + unlisted).toLocaleString()}`}</span>
              </h3>
              ${items.map((item, i) => item.group === name && html`
                <${Row} key=${item.key} item=${item} current=${i === index} checked=${chosen.includes(item.note)} go=${() => go(i)} toggle=${toggle} />`)}
            </div>`;
        })}
      </section>
      <div class="pane" key=${key}>
        <${Acts} acts=${chosen.length > 0 ? bulk : suspect ? verdictsOn(suspect) : actsOn(note)} />
        ${suspect ? html`<${Conflict} suspect=${suspect} />` : html`<${Proposed} note=${note} />`}
      </div>
    </div>`;
}

/** @param {{item: Item, current: boolean, checked: boolean, go: () => void, toggle: (note: Proposal) => void}} props */
const Row = ({ item: { note, group }, current, checked, go, toggle }) => html`
  <div class="row" aria-current=${current ? "true" : undefined}>
    ${group === "proposals" && html`<input type="checkbox" aria-label=${`Select: ${note.summary}`} checked=${checked} onChange=${() => toggle(note)} />`}
    <button onClick=${go}>
      <span class="title" dir="auto">${note.summary}</span>
      <span class="line">
        <${Badge} of=${note.type} /><${Badge} of=${note.before ? "change" : ""} />
        <span class="muted">${note.assistant && `${note.assistant} · `}<${Age} time=${note.time} /></span>
      </span>
    </button>
  </div>`;

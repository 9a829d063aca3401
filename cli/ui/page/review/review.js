// The queue of what waits for a person, beside the item that they are on.

import { useQuery } from "../api.js";
import { focusContent, useKeys } from "../keys.js";
import { Age, Badge, Empty, Pending, TimesSaid } from "../parts/labels.js";
import { count } from "../parts/words.js";
import { link } from "../route.js";
import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { actsOn, approve, reject, verdictsOn } from "./acts.js";
import { decided, returned, stamp } from "./decided.js";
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
  ...review.stale.filter((note) => note.status === "approved").map((note) => ({ key: note.id, group: "stale", note })),
];

/** Where the person was, kept while they look at other views. */
let place = { key: "", index: 0 };

/** Returns what waits for a person: the items that are listed, and how many there are in all. */
export function useQueue() {
  const { data: review, error } = useQuery("review", { k: SHOWN });
  const gone = decided.use();
  if (!review) return { error, items: [], size: 0 };
  // A verdict changes the newer note, which may be next in the queue, so a suspect stays until the database has answered.
  const items = toItems(review).filter((item) => item.suspect || !gone.has(stamp(item.note)));
  return { review, items, size: Object.keys(GROUPS).reduce((sum, name) => sum + unlistedIn(review, name), items.length) };
}

/**
 * @param {Answer} review
 * @param {string} group
 * @returns {number}
 */
const unlistedIn = (review, group) => Reflect.get(review.totals, group) - Reflect.get(review, group).length;

/** @param {{queue: ReturnType<typeof useQueue>}} props */
export function Review({ queue: { review, items, error } }) {
  if (!review) return html`<${Pending} error=${error} />`;
  if (items.length > 0) return html`<${Queue} items=${items} review=${review} />`;
  if (unlistedIn(review, "proposals") > 0) return html`<${Pending} />`;
  return html`
    <${Empty} title="Nothing waits for you">
      Proposed notes, suspected conflicts and stale notes appear here as assistants work. Meanwhile, <a href=${link("search")}>browse the notes</a>,
      or propose the rules that the project already has with <code>ecc import memory</code>.
    <//>`;
}

/** @param {{items: Item[], review: Answer}} props */
function Queue({ items, review }) {
  const [, setPlace] = useState(place);
  // A selection is of a revision, so a note that changes drops out of it.
  const [selected, setSelected] = useState(/** @type {string[]} */ ([]));
  const rail = useRef(/** @type {HTMLElement | null} */ (null));
  // The person stays on an item while others come and go. When it goes, the next takes its place.
  if (items.some((item) => item.key === returned.get())) {
    place.key = returned.get();
    returned.set("");
  }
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
  const next = () => go(place.index + 1);
  /** @param {number} to */
  function open(to) {
    go(to);
    requestAnimationFrame(focusContent); // Space should scroll the item, and not press its row again.
  }
  useKeys({
    j: next,
    k: () => go(place.index - 1),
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
          const unlisted = unlistedIn(review, name);
          return size > 0 && html`
            <div key=${name}>
              <h3>
                ${name === "proposals" && html`<input type="checkbox" aria-label="Select all proposals" checked=${chosen.length === size} onChange=${toggleAll} />`}
                ${title}<span class="end">${size}${unlisted > 0 && ` of ${(size + unlisted).toLocaleString()}`}</span>
              </h3>
              ${items.map((item, i) => item.group === name && html`
                <${Row} key=${item.key} item=${item} current=${i === index} checked=${chosen.includes(item.note)} go=${() => open(i)} toggle=${toggle} />`)}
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
        <${Badge} of=${note.type} /><${Badge} of=${note.before ? "change" : ""} /><${Badge} of=${note.outdated ? "outdated" : ""} /><${TimesSaid} note=${note} />
        <span class="muted">${note.assistant && `${note.assistant} · `}<${Age} time=${note.time} /></span>
      </span>
    </button>
  </div>`;

// The small pieces that every view uses.

import { link } from "../route.js";
import { html } from "../vendor/preact.js";
import { age, moment } from "./words.js";

/** @import { ComponentChildren } from "preact" */

/**
 * A type, status or verdict, in the colour that base.css gives the word.
 * @param {{of?: string | null, children?: ComponentChildren}} props
 */
export const Badge = ({ of, children }) => of && html`<span class="badge" data-tone=${of}>${children ?? of}</span>`;

/**
 * How often the person said what a proposal says, if ecc's rules made it of their words.
 * @param {{note: import("../shapes.js").Note}} props
 */
export function TimesSaid({ note: { status, reason, tags } }) {
  if (status !== "proposed") return null;
  const sessions = reason?.match(/^asked for in (\d+) sessions$/)?.[1];
  if (sessions) return html`<${Badge} of="repeated">said in ${sessions} sessions<//>`;
  return tags?.includes("said-once") && html`<${Badge} of="once">said once<//>`;
}

/** @param {{time: string}} props */
export const Age = ({ time }) => html`<time datetime=${time} title=${moment(time)}>${age(time)}</time>`;

/** @param {{of: {assistant?: string | null, session?: string | null, time: string}, at?: string}} props at is an event in the session */
export const Origin = ({ of, at = "" }) => html`
  <span class="muted">
    ${of.session ? html`<a href=${link("sessions", { id: of.session, at })}>${of.assistant || "a session"}</a>` : of.assistant}
    ${(of.session || of.assistant) && " · "}<${Age} time=${of.time} />
  </span>`;

/**
 * A note's reference may end in a symbol or a range of lines, and ecc_why takes one line at most.
 * @param {{path: string}} props
 */
export const File = ({ path }) => html`<a class="path" href=${link("why", { path: path.replace(/#[^/]*$|(?<=:\d+)-\d+$/, "") })}>${path}</a>`;

/** @param {{title: string, children: ComponentChildren}} props */
export const Empty = ({ title, children }) => html`<div class="empty"><h2>${title}</h2><p>${children}</p></div>`;

/**
 * Stands in for an answer that has not come.
 * @param {{error?: string}} props
 */
export const Pending = ({ error }) => (error ? html`<p class="error" role="alert">${error}</p>` : html`<p class="loading">Loading…</p>`);

/** @param {{label: string, press?: string, kind?: string, run: () => unknown}} props */
export const Button = ({ label, press, kind, run }) => html`
  <button type="button" class=${kind} aria-keyshortcuts=${press} onClick=${() => run()}>
    ${label}${press && html`<kbd aria-hidden="true">${press}</kbd>`}
  </button>`;

/**
 * A labelled menu. An option is a value, or a value and its title.
 * @param {{label: string, value?: string, options: (string | string[])[], choose: (value: string) => void}} props
 */
export const Menu = ({ label, value = "", options, choose }) => html`
  <label>${label}
    <select onChange=${(/** @type {{target: HTMLSelectElement}} */ event) => choose(event.target.value)}>
      ${options.map((option) => [option].flat()).map(([each, title = each]) => html`<option value=${each} selected=${each === value}>${title}</option>`)}
    </select>
  </label>`;

/** @param {{label: string, value?: string, choose: (value: string) => void}} props */
export const DateField = ({ label, value = "", choose }) => html`
  <label>${label}<input type="date" value=${value} onInput=${(/** @type {{target: HTMLInputElement}} */ event) => choose(event.target.value)} /></label>`;

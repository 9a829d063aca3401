// Numbers, times and ecc's vocabulary, as a person reads them.

export const NOTE_TYPES = [
  "decision", "rule", "fact", "caution", "problem", "resolution", "intent", "state", "workflow", "preference", "reference",
];
export const EVENT_KINDS = ["prompt", "reply", "plan", "answer", "finding", "command", "edit", "read", "todo", "tool", "commit", "message"];
export const STATUSES = ["proposed", "approved", "superseded", "retired", "rejected"];

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n.toLocaleString()} ${noun}${n === 1 ? "" : "s"}`;

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [["year", 365 * 86400], ["month", 30 * 86400], ["day", 86400], ["hour", 3600], ["minute", 60]];
const relative = new Intl.RelativeTimeFormat("en");

/** @param {string} time */
export function age(time) {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : "just now";
}

/** @param {Intl.DateTimeFormatOptions} options */
function format(options) {
  const formatter = new Intl.DateTimeFormat(undefined, options);
  return (/** @type {string} */ time) => formatter.format(new Date(time));
}

export const clock = format({ timeStyle: "short" });
export const day = format({ dateStyle: "full" });
export const moment = format({ dateStyle: "medium", timeStyle: "medium" });

// Numbers, times and ecc's vocabulary, as a person reads them.

export const NOTE_TYPES = [
  "decision", "rule", "fact", "caution", "problem", "resolution", "intent", "state", "workflow", "preference", "reference",
];
export const EVENT_KINDS = ["prompt", "reply", "plan", "answer", "finding", "command", "edit", "read", "todo", "tool", "commit", "message"];
/** The kinds of event that assistants write in Markdown. */
export const MARKDOWN_KINDS = ["reply", "plan", "finding", "message"];
export const FIELD_TITLES = { type: "Type", summary: "Summary", detail: "Detail", reason: "Reason", tags: "Tags", refs: "Files" };
export const STATUSES = ["proposed", "approved", "superseded", "retired", "rejected"];

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n.toLocaleString()} ${noun}${n === 1 ? "" : "s"}`;

/**
 * Returns a note's summary, and whatever a hit gives after it: its reason and its detail.
 * @param {string} text
 */
export function splitNote(text) {
  const [summary, ...rest] = text.replace(/^(.*?) — reason: /, "$1\nReason: ").split("\n");
  return { summary, rest: rest.filter(Boolean).join(" ") };
}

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
export const shortMoment = format({ dateStyle: "medium", timeStyle: "short" });

const spans = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} from
 * @param {string} to
 */
export const span = (from, to) => spans.formatRange(new Date(from), new Date(to));

/**
 * Returns the local day of a time, as a date field has it.
 * @param {string} time
 */
export function dayKey(time) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, "2000-01-01".length);
}

/**
 * Returns the filters for the local days from first to last, both included. Either may be left out.
 * @param {string} [first]
 * @param {string} [last]
 */
export function period(first, last) {
  /** @type {(date: string | undefined, time: string) => string | undefined} */
  const instant = (date, time) => new Date(`${date}T${time}`).toJSON() ?? undefined;
  return { after: instant(first, "00:00"), before: instant(last, "24:00") };
}

// Runs the statements of ../queries.sql, and runs them again when the memory changes.

import { signal } from "./signal.js";
import { useLayoutEffect, useRef, useState } from "./vendor/preact.js";

/** @import { Answers } from "./shapes.js" */

const POLL_MS = 1000;
const STOPPED = "ecc ui has stopped. Run it again, and open the address that it prints.";

/** Counts the changes seen. */
const changes = signal(0);

/** Why the server cannot be used, or "". */
export const outage = signal("");

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {unknown} [input]
 * @returns {Promise<Answers[Name]>}
 */
export async function call(name, input = {}) {
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(input) }).catch(() => {
    throw new Error(STOPPED);
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

let version = "";

/** Has every query on the page run again if the memory has changed, or anyway if forced. */
export async function refresh(force = false) {
  try {
    const [before, now] = [version, await call("version")];
    version = now;
    if (force || outage.get() || (before && before !== now)) changes.set(changes.get() + 1);
    outage.set("");
  } catch (error) {
    outage.set(messageOf(error));
  }
}

/**
 * Follows the memory while the page is visible. Note files are read whenever the person comes back, perhaps from
 * an editor, and whenever the memory changes, perhaps because an assistant has written one.
 */
export async function watch() {
  const sync = () => call("sync").catch(() => {}); // The status reports files that cannot be read.
  addEventListener("focus", () => sync().then(() => refresh(true)));
  await refresh();
  void (async () => {
    for (let synced = ""; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
      if (document.hidden) continue;
      if (synced !== version) {
        synced = version;
        await sync();
      }
      await refresh();
    }
  })();
}

/**
 * Keeps a statement's answer current. The last answer stays until the next is in, so nothing flickers, and only
 * one request is out at a time, so fast typing or a busy hook never builds a backlog.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {unknown} [input] null asks nothing
 * @returns {{data?: Answers[Name], error?: string, busy: boolean}} busy while the answer is for an earlier input
 */
export function useQuery(name, input = {}) {
  const [key, change] = [JSON.stringify(input), changes.use()];
  const [answer, setAnswer] = useState(/** @type {{key?: string, change?: number, data?: Answers[Name], error?: string}} */ ({}));
  const waiting = useRef(false);
  useLayoutEffect(() => {
    if (input === null || waiting.current || (answer.key === key && answer.change === change)) return;
    waiting.current = true;
    void call(name, input)
      .then((data) => ({ data }), (error) => {
        const staysReadable = messageOf(error) === STOPPED && answer.key === key && answer.data !== undefined;
        return staysReadable ? { data: answer.data } : { error: messageOf(error) };
      })
      .then((result) => {
        waiting.current = false;
        setAnswer({ key, change, ...result });
      });
  }, [key, change, answer]);
  return input === null ? { busy: false } : { data: answer.data, error: answer.error, busy: answer.key !== key };
}

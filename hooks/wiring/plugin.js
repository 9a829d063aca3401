// Written by `ecc setup`, which replaces any edits; `ecc uninstall` removes it.
// Passes the session's events to ecc-hook and its replies to the model. Without ecc it does nothing.
import { spawnSync } from "node:child_process";

const assistant = "opencode";
const timeoutMs = 10000;

/** @typedef {{ sessionID: string }} Input */
/** @typedef {{ type: string, properties: any }} BusEvent */

/** @param {{ directory: string }} context */
export const Ecc = async ({ directory }) => {
  /** @type {Map<string, string>} Each session's brief: the system prompt is rebuilt for every request. */
  const briefs = new Map();
  /** @type {Map<string, string>} The top session of each subagent. */
  const parents = new Map();
  /** @type {Set<string>} Sessions whose model is writing a summary, which is not a reply. */
  const compacting = new Set();

  /**
   * Runs ecc-hook and returns the text it wants the model to see. The call is synchronous because the
   * host does not wait for bus listeners: events would overtake each other, or be lost at exit.
   * @param {string} name
   * @param {string} session
   * @param {object} payload
   * @returns {string}
   */
  const hook = (name, session, payload) => {
    try {
      const input = JSON.stringify({ ...payload, cwd: directory, parent: parents.get(session) });
      const { stdout } = spawnSync("ecc-hook", [...assistant.split(" "), name], {
        input, cwd: directory, encoding: "utf8", timeout: timeoutMs, windowsHide: true,
      });
      return JSON.parse(stdout).additionalContext ?? "";
    } catch {
      return ""; // ecc is absent or has nothing to say
    }
  };

  /**
   * Returns a session's brief, asking for it if the session was resumed: the host announces only new ones.
   * @param {string} sessionID
   */
  const brief = (sessionID) => {
    if (!briefs.has(sessionID)) briefs.set(sessionID, hook("experimental.chat.system.transform", sessionID, { input: { sessionID } }));
    return briefs.get(sessionID);
  };

  return {
    /** @param {{ event: BusEvent }} message */
    event: async ({ event }) => {
      const { sessionID, info, part } = event.properties ?? {};
      switch (event.type) {
        case "session.created":
          if (info.parentID) parents.set(info.id, parents.get(info.parentID) ?? info.parentID);
          if (!briefs.has(info.id)) briefs.set(info.id, hook(event.type, info.id, event));
          break;
        case "session.compacted":
          compacting.delete(sessionID);
          briefs.set(sessionID, hook(event.type, sessionID, event));
          break;
        case "message.part.updated":
          if (part?.state?.status === "error") hook(event.type, part.sessionID, event);
          break;
        case "session.idle":
          compacting.delete(sessionID);
          hook(event.type, sessionID, event);
          break;
      }
    },

    /** @type {(input: Input, output: { message: { id: string }, parts: any[] }) => Promise<void>} */
    "chat.message": async (input, output) => {
      const { sessionID } = input;
      brief(sessionID); // a resumed session starts before its first prompt
      const text = hook("chat.message", sessionID, { input, output });
      const last = output.parts.at(-1);
      if (text && last) {
        output.parts.push({ id: `${last.id}ecc`, sessionID, messageID: output.message.id, type: "text", text, synthetic: true });
      }
    },

    /** @type {(input: Input, output: { system: string[] }) => Promise<void>} */
    "experimental.chat.system.transform": async ({ sessionID }, output) => {
      const text = sessionID && brief(sessionID);
      if (text) output.system.push(text);
    },

    /** @type {(input: Input, output?: { output?: unknown }) => Promise<void>} */
    "tool.execute.after": async (input, output) => {
      const text = hook("tool.execute.after", input.sessionID, { input, output });
      if (text && typeof output?.output === "string") output.output += `\n\n${text}`;
    },

    /** @type {(input: Input, output: object) => Promise<void>} */
    "experimental.text.complete": async (input, output) => {
      if (!compacting.has(input.sessionID)) hook("experimental.text.complete", input.sessionID, { input, output });
    },

    /** @type {(input: Input, output: object) => Promise<void>} */
    "experimental.session.compacting": async (input, output) => {
      compacting.add(input.sessionID);
      hook("experimental.session.compacting", input.sessionID, { input, output });
    },
  };
};

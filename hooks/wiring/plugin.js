// Written by `ecc setup`, which replaces any edits; `ecc uninstall` removes it.
// Passes the session's events to ecc-hook and its replies to the model. Without ecc it does nothing.
import { spawnSync } from "node:child_process";

const assistant = "opencode";
const timeoutMs = 10000;

/** @typedef {{ sessionID: string }} Input */
/** @typedef {{ type: string, properties: any }} BusEvent */

/**
 * Runs ecc-hook and returns the text it wants the model to see. The call is synchronous because the
 * host does not wait for bus listeners: events would overtake each other, or be lost at exit.
 * @param {string} name
 * @param {{ cwd: string, parent?: string }} payload
 * @returns {string}
 */
function runHook(name, payload) {
  try {
    const { stdout } = spawnSync("ecc-hook", [...assistant.split(" "), name], {
      input: JSON.stringify(payload), cwd: payload.cwd, encoding: "utf8", timeout: timeoutMs, windowsHide: true,
    });
    return JSON.parse(stdout).additionalContext ?? "";
  } catch {
    return ""; // ecc is absent or has nothing to say
  }
}

/**
 * Follows each session's revert. The person can undo one until the next prompt, which makes it a rewind.
 * @param {(sessionID: string, messageID: string) => void} report
 */
function reverts(report) {
  /** @type {Map<string, string | undefined>} The first message that each session would lose. */
  const staged = new Map();
  return {
    /** @type {(sessionID: string, revert?: { messageID: string, partID?: string }) => void} */
    stage: (sessionID, revert) => void staged.set(sessionID, revert?.partID ? undefined : revert?.messageID),
    /** @param {string} sessionID */
    commit(sessionID) {
      const messageID = staged.get(sessionID);
      staged.delete(sessionID);
      if (messageID) report(sessionID, messageID);
    },
  };
}

/**
 * The plugin for OpenCode 1 and Kilo.
 * @param {{ directory: string }} context
 */
export const Ecc = async ({ directory }) => {
  /** @type {Map<string, string>} Each session's brief: the system prompt is rebuilt for every request. */
  const briefs = new Map();
  /** @type {Map<string, string>} The top session of each subagent. */
  const parents = new Map();
  /** @type {Set<string>} Sessions whose model is writing a summary, which is not a reply. */
  const compacting = new Set();
  /** @type {Map<string, object>} What ended each session's turn, if an error did. */
  const errors = new Map();
  /** @type {Map<string, number>} When each new session began. */
  const births = new Map();

  /** @type {(name: string, session: string, payload: object) => string} */
  const hook = (name, session, payload) => runHook(name, { ...payload, cwd: directory, parent: parents.get(session) });
  const revert = reverts((sessionID, messageID) => hook("session.reverted", sessionID, { sessionID, messageID }));
  /** @type {(part: any) => boolean} A fork announces its parent's calls again. */
  const isCopied = (part) => part.state.time?.end < (births.get(part.sessionID) ?? 0);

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
      const { sessionID, info, part, error } = event.properties ?? {};
      switch (event.type) {
        case "session.created":
          births.set(info.id, info.time?.created);
          if (info.parentID) parents.set(info.id, parents.get(info.parentID) ?? info.parentID);
          if (!briefs.has(info.id)) briefs.set(info.id, hook(event.type, info.id, event));
          break;
        case "session.compacted":
          compacting.delete(sessionID);
          briefs.set(sessionID, hook(event.type, sessionID, event));
          break;
        case "message.part.updated":
          if (part?.state?.status === "error" && !isCopied(part)) hook(event.type, part.sessionID, event);
          break;
        case "session.updated":
          revert.stage(info.id, info.revert);
          break;
        case "message.removed":
          revert.commit(sessionID);
          break;
        case "session.error":
          errors.set(sessionID, error);
          break;
        case "session.idle":
          compacting.delete(sessionID);
          hook(event.type, sessionID, { ...event, error: errors.get(sessionID) });
          break;
      }
    },

    /** @type {(input: Input, output: { message: { id: string }, parts: any[] }) => Promise<void>} */
    "chat.message": async (input, output) => {
      const { sessionID } = input;
      errors.delete(sessionID);
      revert.commit(sessionID);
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
      errors.delete(input.sessionID); // it has recovered
      hook("experimental.text.complete", input.sessionID, { input, output, summary: compacting.has(input.sessionID) });
    },

    /** @type {(input: Input, output: object) => Promise<void>} */
    "experimental.session.compacting": async (input, output) => {
      compacting.add(input.sessionID);
      hook("experimental.session.compacting", input.sessionID, { input, output });
    },
  };
};

/**
 * The plugin for OpenCode 2.
 * @param {any} host
 */
async function setup(host) {
  if (!host.session?.hook) return; // OpenCode 1 calls this too, with none of what it needs.
  /** @type {Map<string, { parent?: string, brief: string, compacted?: boolean }>} */
  const sessions = new Map();
  /** @type {Map<string, string>} The reminder for each prompt, which is added to requests and not to what the person sees. */
  const reminders = new Map();

  /** @type {(name: string, payload: Input & Record<string, unknown>) => string} */
  const hook = (name, payload) => runHook(name, { ...payload, cwd: host.location.directory, parent: sessions.get(payload.sessionID)?.parent });
  const revert = reverts((sessionID, messageID) => hook("session.reverted", { sessionID, messageID }));

  /**
   * Returns what is known of a session, and starts it if it is new here.
   * @param {string} sessionID
   */
  const meet = async (sessionID) => {
    const known = sessions.get(sessionID);
    if (known) return known;
    const { parentID, time } = await host.session.get({ sessionID }).catch(() => ({}));
    const session = { parent: sessions.get(parentID)?.parent ?? parentID, brief: "", compacted: false };
    sessions.set(sessionID, session);
    session.brief = hook(time?.idle ? "session.resumed" : "session.created", { sessionID });
    return session;
  };

  await host.session.hook("prompt", async (/** @type {any} */ { sessionID, messageID, prompt }) => {
    revert.commit(sessionID);
    await meet(sessionID);
    const text = hook("prompt", { sessionID, messageID, text: prompt.text });
    if (text) reminders.set(messageID, text);
  });

  await host.session.hook("compaction", async (/** @type {Input} */ { sessionID }) => {
    (await meet(sessionID)).compacted = true;
    hook("session.compacting", { sessionID });
  });

  await host.session.hook("context", async (/** @type {any} */ { sessionID, system, messages }) => {
    const session = await meet(sessionID);
    if (session.compacted) session.brief = hook("session.compacted", { sessionID });
    session.compacted = false;
    if (session.brief) system.push({ type: "text", text: session.brief });
    for (const { id, content } of messages) {
      if (reminders.has(id)) content.push({ type: "text", text: reminders.get(id) });
    }
  });

  await host.tool.hook("execute.after", (/** @type {any} */ call) => {
    const { sessionID, id, tool, input, status, result, error } = call;
    const state = { status, input, content: result?.content, metadata: result?.metadata, error: { message: error?.message } };
    const text = hook("execute.after", { sessionID, id, name: tool, state });
    if (text && Array.isArray(result?.content)) call.result = { ...result, content: [...result.content, { type: "text", text }] };
  });

  const forwarded = /^session\.(text\.ended|compaction\.ended|inbox\.enqueued|execution\.(succeeded|failed|interrupted))$/;
  const listening = new AbortController();
  (async () => {
    for await (const { id, type, data } of host.event.subscribe({ signal: listening.signal })) {
      if (type === "session.revert.staged" || type === "session.revert.cleared") revert.stage(data.sessionID, data.revert);
      // One server may hold the sessions of many projects.
      if (forwarded.test(type) && sessions.has(data.sessionID) && data.item?.type !== "user") hook(type, { ...data, id });
    }
  })().catch(() => {}); // The stream ends with the host.
  return () => listening.abort();
}

// A person's own plugin and a project's may both be loaded, so their ids differ.
export default { id: assistant.startsWith("--user") ? "ecc-user" : "ecc", server: Ecc, setup };

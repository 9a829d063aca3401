// Plays the part of Cursor's backend: sends a list of requests to the tools and the hook executor of
// @cursor/sdk, and writes down the context that each one returned for the model.
//
//	node cursor.cjs SDK_FOLDER heredoc|stdin CONVERSATION REQUESTS_AS_JSON OUTPUT_FILE
//
// The SDK exports neither, so their names in the pinned version are added to its exports as it loads.
const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");

const [sdk, transport, conversation, requests, output] = process.argv.slice(2);

/**
 * @param {string} name
 * @param {string} text
 * @param {string} replacement
 * @returns {any}
 */
function loadWith(name, text, replacement) {
  const file = path.join(sdk, "dist", "cjs", name);
  const source = fs.readFileSync(file, "utf8");
  if (!source.includes(text)) throw new Error(`${file} has no ${text}`);
  /** @type {any} */
  const loaded = new Module(file);
  loaded.filename = file;
  loaded.paths = [path.join(sdk, "..", "..")];
  loaded._compile(source.replace(text, replacement), file);
  loaded.loaded = true;
  require.cache[file] = loaded;
  return loaded.exports;
}

async function main() {
  loadWith("931.js", "{createLocalExecutor:()=>ZV}", "{runtime:()=>WG,context:()=>S.q6,transcriptLine:()=>nB}");
  const bundle = loadWith("index.js", "module.exports=a})()", "module.exports=i})()");
  await Promise.all([bundle.e(596), bundle.e(931)]);
  const cursor = bundle("./src/agent/local-executor.ts");
  const { Ye: ServerMessage } = bundle("../proto/dist/generated/agent/v1/exec_pb.js");
  const runtime = await cursor.runtime({
    workingDirectory: process.cwd(), projectDir: process.env.TMPDIR, settingSources: ["project"],
    initializationCtx: cursor.context(), useCommandHookStdinTransport: transport === "stdin",
  });
  const session = await runtime.createSessionRuntime({ sessionId: conversation });
  const executors = new Map([...session.resources.wrapped.entries()].map(([key, executor]) => [key.name, executor]));

  const told = [];
  for (const { executor, message, transcript, lines } of JSON.parse(requests)) {
    const results = [];
    /** @type {object[]} */
    const contexts = [];
    if (transcript) {
      fs.mkdirSync(path.dirname(transcript), { recursive: true });
      fs.appendFileSync(transcript, lines.map((/** @type {object} */ line) => `${cursor.transcriptLine(line)}\n`).join(""));
    } else {
      const result = await executors.get(executor).execute(cursor.context(), ServerMessage.fromJson(message).message.value, { hookContextCollector: contexts });
      if (!result[Symbol.asyncIterator]) results.push(result);
      else for await (const event of result) results.push(event);
    }
    told.push(JSON.stringify([results, contexts]));
  }
  fs.writeFileSync(output, JSON.stringify(told));
  process.exit(0);
}

main();

// Starts the server of OpenCode, posts requests to it, and waits until ecc has stored a reply.
//
//	node opencode.cjs PROGRAM REQUESTS_AS_JSON REPLY
const { execFileSync, spawn } = require("node:child_process");
const { setTimeout: sleep } = require("node:timers/promises");

const [program, requests, reply] = process.argv.slice(2);
const password = "test";
const headers = { "content-type": "application/json", authorization: `Basic ${btoa(`opencode:${password}`)}` };

async function main() {
  const env = { ...process.env, OPENCODE_SERVER_PASSWORD: password };
  const server = spawn(program, ["serve", "--port", "4096"], { env, stdio: ["ignore", "pipe", "inherit"] });
  server.on("exit", () => process.exit(1));
  await new Promise((listening) => server.stdout.on("data", (text) => String(text).includes("4096") && listening(true)));
  for (const { path, body } of JSON.parse(requests)) {
    const response = await fetch(`http://127.0.0.1:4096${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    const answer = await response.text();
    if (!response.ok) throw new Error(`${path}: ${response.status} ${answer}`);
  }
  while (!execFileSync("ecc", ["sql", "select id from ecc_events where text = ?", reply]).length) await sleep(500);
  process.exit(0);
}

main();

// With ecc's npm package and better-sqlite3 installed, in a project's folder: node recall.mjs QUESTION
import Database from "better-sqlite3";
import { load } from "ecc";

const db = new Database(".engram-cc/ecc.db");
load(db);

db.prepare("SELECT ecc_remember('fact', ?)").get("The storefront runs on Node");
for (const { type, text } of db.prepare("SELECT type, text FROM ecc_recall(?)").all(process.argv[2])) {
  console.log(`${type}: ${text}`);
}
db.close();

// usage: run.mjs LIBRARY SCRIPT. Prints each line's result, as the sqlite3 shell does.
import { readFileSync } from "node:fs";
import Database from "better-sqlite3";

const db = new Database(":memory:");
db.loadExtension(process.argv[2]);
for (const statement of readFileSync(process.argv[3], "utf8").trim().split("\n")) {
  for (const value of db.prepare(statement).pluck().all()) console.log(String(value));
}
db.close();

"use strict";
const { join } = require("node:path");

/** @type {typeof import("./types.js").getLoadablePath} */
function getLoadablePath() {
  if (process.platform === "win32") return join(__dirname, "bin", "ecc.dll");
  return join(__dirname, "lib", process.platform === "darwin" ? "ecc.dylib" : "ecc.so");
}

/** @type {typeof import("./types.js").load} */
function load(db) {
  db.loadExtension(getLoadablePath());
}

module.exports = { getLoadablePath, load };

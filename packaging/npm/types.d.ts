/** A connection of better-sqlite3, or of node:sqlite opened with `allowExtension`. */
export interface Database {
  loadExtension(path: string): unknown;
}

/** Gives the connection ecc's functions, and sqlite-vec's. */
export function load(db: Database): void;

/** Returns the path of the loadable library. */
export function getLoadablePath(): string;

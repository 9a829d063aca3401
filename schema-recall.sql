
-- The words of events and notes. core/lexical makes the terms and packs the rowid,
-- so this is a stock FTS5 table that any SQLite can check.
CREATE VIRTUAL TABLE ecc_term USING fts5 (
  terms, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '+#.'"
);

-- How many records ecc_term holds, and their total length in words.
CREATE TABLE ecc_term_total (
  is_note INTEGER PRIMARY KEY,
  records INTEGER NOT NULL,
  words   INTEGER NOT NULL
) STRICT;

-- One row for each passage of a record, in each tier. All of it can be made again by ecc_index.
-- The sign bits are also in ecc_sketch, a sqlite-vec table that the first ecc_index creates.
CREATE TABLE ecc_vector (
  id     INTEGER PRIMARY KEY,
  tier   TEXT NOT NULL,
  doc    INTEGER NOT NULL, -- an event's seq, or minus a note's
  vector BLOB NOT NULL     -- a byte for each dimension
) STRICT;
CREATE INDEX ecc_vector_doc ON ecc_vector (tier, doc);

-- Which model made each tier's vectors, and how far it has come.
CREATE TABLE ecc_vector_tier (
  tier       TEXT PRIMARY KEY,
  model      TEXT NOT NULL,
  last_event INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Versions set by hand. Git's tags are read when they are needed.
CREATE TABLE ecc_release (
  version TEXT PRIMARY KEY,
  time    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

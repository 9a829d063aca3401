-- The current format. Tables (singular names) are private; views (plural names)
-- are public and readable without the extension. Times are Unix milliseconds in
-- tables and RFC 3339 in views. Everything here must run on SQLite 3.40.

-- The format version, and other single values.
CREATE TABLE ecc_meta (
  key   TEXT PRIMARY KEY,
  value ANY NOT NULL
) STRICT, WITHOUT ROWID;

-- What happened. An absent text field is ''.
CREATE TABLE ecc_event (
  seq       INTEGER PRIMARY KEY, -- order of arrival; never reused
  id        TEXT NOT NULL,       -- derived from session and key, if there is a key
  kind      TEXT NOT NULL,
  session   TEXT NOT NULL,
  assistant TEXT NOT NULL,
  worktree  TEXT NOT NULL,       -- Git's name for a linked worktree; '' is the main checkout
  time      INTEGER NOT NULL,
  key       TEXT NOT NULL,
  path      TEXT NOT NULL,
  exit      INTEGER,
  item      TEXT NOT NULL,
  status    TEXT NOT NULL,
  text      TEXT NOT NULL,
  output    TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX ecc_event_id ON ecc_event (id);
CREATE INDEX ecc_event_session ON ecc_event (session);
CREATE INDEX ecc_event_time ON ecc_event (time);

-- One row for each session; '' gathers the events that name none.
CREATE TABLE ecc_session (
  id        TEXT PRIMARY KEY,
  assistant TEXT NOT NULL,
  worktree  TEXT NOT NULL,
  started   INTEGER NOT NULL,
  updated   INTEGER NOT NULL,
  active    INTEGER NOT NULL, -- time of the last event that was work, not start, compact, stop or end; 0 if none
  events    INTEGER NOT NULL,
  last_seq  INTEGER NOT NULL,
  fresh_seq INTEGER NOT NULL  -- events after this one are in the current context window
) STRICT, WITHOUT ROWID;
CREATE INDEX ecc_session_active ON ecc_session (worktree, active);

-- What a session has been told within its current context window.
CREATE TABLE ecc_shown (
  session TEXT NOT NULL,
  item    TEXT NOT NULL,
  PRIMARY KEY (session, item)
) STRICT, WITHOUT ROWID;

-- Ids of forgotten events, so that an import does not bring them back.
CREATE TABLE ecc_forgotten (
  id TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- The graph. A node is a note's id, an event's id, file:<path>, session:<id> or error:<signature>.
CREATE TABLE ecc_edge (
  source TEXT NOT NULL,
  edge   TEXT NOT NULL,
  target TEXT NOT NULL,
  time   INTEGER NOT NULL,
  PRIMARY KEY (source, edge, target)
) STRICT, WITHOUT ROWID;
CREATE INDEX ecc_edge_target ON ecc_edge (target, edge);

-- Labels of the nodes whose id does not tell what they are, such as errors.
CREATE TABLE ecc_node (
  id    TEXT PRIMARY KEY,
  type  TEXT NOT NULL,
  label TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE VIEW ecc_events AS
SELECT id, kind, nullif(text, '') AS text, nullif(session, '') AS session, nullif(assistant, '') AS assistant,
       strftime('%Y-%m-%dT%H:%M:%SZ', time / 1000, 'unixepoch') AS time,
       nullif(key, '') AS key, nullif(path, '') AS path, exit, nullif(output, '') AS output,
       nullif(item, '') AS item, nullif(status, '') AS status, nullif(worktree, '') AS worktree, seq
FROM ecc_event;

CREATE VIEW ecc_sessions AS
SELECT id, nullif(assistant, '') AS assistant, nullif(worktree, '') AS worktree,
       strftime('%Y-%m-%dT%H:%M:%SZ', started / 1000, 'unixepoch') AS started,
       strftime('%Y-%m-%dT%H:%M:%SZ', updated / 1000, 'unixepoch') AS updated, events
FROM ecc_session WHERE id <> '';

CREATE VIEW ecc_edges AS
SELECT source, edge, target, strftime('%Y-%m-%dT%H:%M:%SZ', time / 1000, 'unixepoch') AS time
FROM ecc_edge;

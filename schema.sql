-- The current format. Tables (singular names) are private; views (plural names)
-- are public and readable without the extension. Times are Unix milliseconds in
-- tables and RFC 3339 in views. Everything here must run on SQLite 3.40.

-- The format version, and other single values.
CREATE TABLE ecc_meta (
  key   TEXT PRIMARY KEY,
  value ANY NOT NULL
) STRICT, WITHOUT ROWID;

-- ============ Events and the graph

-- What happened. An absent text field is ''.
CREATE TABLE ecc_event (
  seq       INTEGER PRIMARY KEY, -- order of arrival; never reused
  id        TEXT NOT NULL,       -- derived from session and key, if there is a key
  kind      TEXT NOT NULL,
  session   TEXT NOT NULL,
  assistant TEXT NOT NULL,
  worktree  TEXT NOT NULL,       -- Git's name for a linked worktree, or user:NAME; '' is the main checkout
  time      INTEGER NOT NULL,
  key       TEXT NOT NULL,
  path      TEXT NOT NULL,
  exit      INTEGER,
  item      TEXT NOT NULL,
  status    TEXT NOT NULL,
  text      TEXT NOT NULL,
  output    TEXT NOT NULL,
  branch    TEXT NOT NULL DEFAULT '', -- '' if it is not known, or HEAD was detached
  dir       TEXT NOT NULL DEFAULT '', -- the folder that a command started in, relative to the checkout
  mode      TEXT NOT NULL DEFAULT ''  -- headless or review; '' for a person's own conversation
) STRICT;
CREATE UNIQUE INDEX ecc_event_id ON ecc_event (id);
CREATE INDEX ecc_event_session ON ecc_event (session);
CREATE INDEX ecc_event_time ON ecc_event (time);
CREATE INDEX ecc_event_typed ON ecc_event (seq, session, text) WHERE kind = 'prompt' AND mode = '' AND length(text) <= 700;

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
  fresh_seq INTEGER NOT NULL, -- events after this one are in the current context window
  branch    TEXT NOT NULL DEFAULT '',  -- of its last work that named one
  arrived   INTEGER NOT NULL DEFAULT 0, -- this machine's time when its last work was stored; 0 if unknown
  prompts   INTEGER NOT NULL DEFAULT 0,
  mode      TEXT NOT NULL DEFAULT ''    -- headless or review, if all its work was
) STRICT, WITHOUT ROWID;
CREATE INDEX ecc_session_active ON ecc_session (worktree, active);

-- What a session has been told within its current context window.
CREATE TABLE ecc_shown (
  session TEXT NOT NULL,
  item    TEXT NOT NULL,
  PRIMARY KEY (session, item)
) STRICT, WITHOUT ROWID;

-- What a person erased, so that no import brings it back. Rows hold no text, and are the same on every machine.
-- It has rowids so that a repair can tell its pages.
CREATE TABLE ecc_forgotten (
  id   TEXT PRIMARY KEY,          -- an event's or a note's id, or a digest: s-… of a session's id, w-… of words, k-… of a spared record's id
  time INTEGER NOT NULL DEFAULT 0 -- of the erasure, or 0 if unknown; a digest keeps out what is dated earlier
) STRICT;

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

-- ============ Handoffs

-- Each session's fold, as JSON. It is derived from ecc_event and is made again when missing.
CREATE TABLE ecc_handoff (
  session TEXT PRIMARY KEY,
  rules   INTEGER NOT NULL, -- which rules folded it
  seq     INTEGER NOT NULL, -- the last event folded
  state   TEXT NOT NULL,
  settled TEXT NOT NULL     -- the state one fold earlier, or ''
) STRICT;

-- The sessions that each stored fold draws on, so that erasing one finds the folds that took over its work.
CREATE TABLE ecc_handoff_source (
  source  TEXT NOT NULL,
  session TEXT NOT NULL,
  PRIMARY KEY (source, session)
) STRICT, WITHOUT ROWID;
CREATE INDEX ecc_handoff_source_session ON ecc_handoff_source (session);

-- What models made of a session's handoff: at most tier 2's grouping and one higher tier's wording.
CREATE TABLE ecc_wording (
  session  TEXT NOT NULL,
  tier     TEXT NOT NULL,
  time     INTEGER NOT NULL, -- of the last work that the model saw
  headline TEXT NOT NULL,    -- the fold's headline then
  wording  TEXT NOT NULL,    -- JSON
  PRIMARY KEY (session, tier)
) STRICT;

-- What was changed or run between a failure and the next pass of its check.
CREATE TABLE ecc_fix (
  signature TEXT NOT NULL,
  session   TEXT NOT NULL,
  worktree  TEXT NOT NULL,
  event     TEXT NOT NULL, -- the command that passed
  time      INTEGER NOT NULL,
  files     TEXT NOT NULL, -- JSON
  commands  TEXT NOT NULL, -- JSON
  PRIMARY KEY (signature, session)
) STRICT, WITHOUT ROWID;
CREATE INDEX ecc_fix_time ON ecc_fix (signature, time);
CREATE INDEX ecc_fix_session ON ecc_fix (session);

-- ============ Notes

-- Notes: what should last. One row a note. When worktrees disagree about a note, this row
-- follows the main checkout and ecc_note_file holds what each of the others sees.
CREATE TABLE ecc_note (
  seq            INTEGER PRIMARY KEY, -- never reused
  id             TEXT NOT NULL UNIQUE,
  type           TEXT NOT NULL,
  summary        TEXT NOT NULL,
  detail         TEXT NOT NULL,
  tags           TEXT NOT NULL,    -- JSON array of text
  refs           TEXT NOT NULL,    -- JSON array of {path, hash}
  links          TEXT NOT NULL,    -- JSON array of {edge, to}; ecc_edge is derived from it
  status         TEXT NOT NULL,
  reason         TEXT NOT NULL,    -- why it was written
  archive_reason TEXT NOT NULL,    -- why it was replaced, retired or rejected
  assistant      TEXT NOT NULL,
  session        TEXT NOT NULL,
  events         TEXT NOT NULL,    -- JSON array of the ids of the events it rests on
  time           INTEGER NOT NULL,
  personal       INTEGER NOT NULL, -- a copy of a note in the user's data folder
  revision       INTEGER NOT NULL,
  reviewed       INTEGER NOT NULL, -- approved, or was until it was archived
  filed          INTEGER NOT NULL, -- served only where ecc_note_file has it
  section        INTEGER NOT NULL, -- its place in the brief
  approved_by    TEXT NOT NULL DEFAULT '',
  user           TEXT NOT NULL DEFAULT '' -- whose it is, in a database that a program keeps for many
) STRICT;
CREATE INDEX ecc_note_brief ON ecc_note (filed, status, section DESC, time);
CREATE INDEX ecc_edge_conflict ON ecc_edge (time) WHERE edge = 'conflicts-with';
CREATE INDEX ecc_note_type ON ecc_note (type, status, time);
CREATE INDEX ecc_note_time ON ecc_note (time);
CREATE INDEX ecc_note_pointer ON ecc_note (time) WHERE instr(tags, '"resume-pointer"');

-- The folders of note files that have been read: '' is the main checkout, ':personal' the
-- user's data folder, and any other name is Git's for a linked worktree.
CREATE TABLE ecc_checkout (
  name      TEXT PRIMARY KEY,
  dir       TEXT NOT NULL,    -- where a linked worktree is
  born      INTEGER NOT NULL, -- when it was made, since Git reuses names
  signature TEXT NOT NULL,    -- digest of the files' names, sizes and times at the last sync
  broken    TEXT NOT NULL     -- JSON array of the files that could not be read
) STRICT, WITHOUT ROWID;

-- What each checkout's files said when they were last read or written.
CREATE TABLE ecc_note_file (
  checkout TEXT NOT NULL,
  id       TEXT NOT NULL,
  path     TEXT NOT NULL,    -- relative to the folder of note files
  stamp    TEXT NOT NULL,    -- size and modification time
  hash     TEXT NOT NULL,    -- SHA-256 of the bytes
  status   TEXT NOT NULL,
  section  INTEGER NOT NULL,
  time     INTEGER NOT NULL,
  seq      INTEGER NOT NULL,
  differs  INTEGER NOT NULL, -- from the row in ecc_note
  note     TEXT NOT NULL,    -- JSON
  counted  TEXT NOT NULL DEFAULT '', -- the hash of the version that note was read from, which an assistant's edit is not
  UNIQUE (checkout, id)
) STRICT;
CREATE INDEX ecc_note_file_brief ON ecc_note_file (checkout, status, section DESC, time, seq);
CREATE INDEX ecc_note_file_id ON ecc_note_file (id);

-- Hashes of note files that an assistant wrote and no person has approved. They are kept
-- apart from ecc_note_file so that a branch switch does not make them look like a person's.
CREATE TABLE ecc_note_unapproved (
  hash      TEXT PRIMARY KEY,
  assistant TEXT NOT NULL,
  session   TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The redacted text of each version of a note's file that counted, to put back what an assistant changed.
CREATE TABLE ecc_note_original (
  note TEXT NOT NULL,
  hash TEXT NOT NULL,
  text TEXT NOT NULL,
  UNIQUE (note, hash)
) STRICT;

-- The last hour's changes to note files that were taken for a person's, each with what was known before, as JSON.
-- A hook may yet report the command that made one.
CREATE TABLE ecc_note_arrival (
  seq      INTEGER PRIMARY KEY,
  checkout TEXT NOT NULL,
  id       TEXT NOT NULL,
  path     TEXT NOT NULL,
  stamp    TEXT NOT NULL,
  changed  INTEGER NOT NULL,
  earlier  TEXT NOT NULL
) STRICT;
CREATE INDEX ecc_note_arrival_id ON ecc_note_arrival (id);

-- Notes that arrived or changed as files, and are yet to be compared with the others.
CREATE TABLE ecc_note_uncompared (
  checkout TEXT NOT NULL,
  id       TEXT NOT NULL,
  PRIMARY KEY (checkout, id)
) STRICT, WITHOUT ROWID;

-- Changes to approved notes, which wait for a person.
CREATE TABLE ecc_note_change (
  id        TEXT PRIMARY KEY,
  note      TEXT NOT NULL,
  patch     TEXT NOT NULL, -- JSON
  status    TEXT NOT NULL, -- proposed, approved or rejected
  assistant TEXT NOT NULL,
  session   TEXT NOT NULL,
  time      INTEGER NOT NULL,
  base      TEXT           -- the note that it was proposed against, as JSON
) STRICT;
CREATE INDEX ecc_note_change_note ON ecc_note_change (note);

-- Pairs of notes that may contradict each other. The verdict is '' until one is given.
CREATE TABLE ecc_suspect (
  id      TEXT PRIMARY KEY,
  newer   TEXT NOT NULL,
  older   TEXT NOT NULL,
  verdict TEXT NOT NULL,
  time    INTEGER NOT NULL,
  UNIQUE (newer, older)
) STRICT;
CREATE INDEX ecc_suspect_open ON ecc_suspect (verdict, time);
CREATE INDEX ecc_suspect_older ON ecc_suspect (older);

-- The last prompt of each session that was searched for decisions.
CREATE TABLE ecc_note_cursor (
  session TEXT PRIMARY KEY,
  seq     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The edits, for ecc_why.
CREATE INDEX ecc_event_edit ON ecc_event (seq, path) WHERE kind = 'edit';

-- How often each file was edited, so that the most-edited ones are known without reading every edit.
CREATE TABLE ecc_edit_count (
  path  TEXT PRIMARY KEY,
  edits INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TRIGGER ecc_edit_added AFTER INSERT ON ecc_event WHEN new.kind = 'edit' AND new.item <> 'staged' BEGIN
  INSERT INTO ecc_edit_count VALUES (new.path, 1) ON CONFLICT (path) DO UPDATE SET edits = edits + 1;
END;
CREATE TRIGGER ecc_edit_removed AFTER DELETE ON ecc_event WHEN old.kind = 'edit' AND old.item <> 'staged' BEGIN
  UPDATE ecc_edit_count SET edits = edits - 1 WHERE path = old.path;
  DELETE FROM ecc_edit_count WHERE path = old.path AND edits <= 0;
END;
CREATE TRIGGER ecc_edit_redacted AFTER UPDATE OF path ON ecc_event WHEN old.kind = 'edit' AND old.item <> 'staged' AND new.path <> old.path BEGIN
  UPDATE ecc_edit_count SET edits = edits - 1 WHERE path = old.path;
  DELETE FROM ecc_edit_count WHERE path = old.path AND edits <= 0;
  INSERT INTO ecc_edit_count VALUES (new.path, 1) ON CONFLICT (path) DO UPDATE SET edits = edits + 1;
END;

-- The files to which the references of notes have moved.
CREATE TABLE ecc_rename (
  old TEXT PRIMARY KEY,
  new TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The journal: every change to a note, with the note as JSON before and after.
CREATE TABLE ecc_note_audit (
  seq       INTEGER PRIMARY KEY,
  note      TEXT NOT NULL,
  action    TEXT NOT NULL,
  assistant TEXT NOT NULL,
  session   TEXT NOT NULL,
  time      INTEGER NOT NULL,
  "before"  TEXT,
  "after"   TEXT,
  person    TEXT NOT NULL DEFAULT '' -- who approved or rejected
) STRICT;
CREATE INDEX ecc_note_audit_note ON ecc_note_audit (note);

-- ============ Search

-- The words of events and notes. core/index/lexical makes the terms and packs the rowid,
-- so this is a stock FTS5 table that any SQLite can check.
CREATE VIRTUAL TABLE ecc_term USING fts5 (
  terms, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '+#.'"
);

-- How many records ecc_term holds, and their total length in words.
CREATE TABLE ecc_term_total (
  class   INTEGER PRIMARY KEY, -- 0 for what was said, 1 for notes, 2 for what tools did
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

-- ============ Other machines

-- The packs of history that this database has sent to the person's remote, or taken from it,
-- each with the range of this database's events that it holds. What is in none is still to be sent.
CREATE TABLE ecc_pack (
  name      TEXT PRIMARY KEY,
  first_seq INTEGER NOT NULL,
  last_seq  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The pack that holds a version of a record that can change.
CREATE TABLE ecc_pack_item (
  kind    TEXT NOT NULL, -- erasure, rewind, proposal or change
  id      TEXT NOT NULL,
  version INTEGER NOT NULL,
  pack    TEXT NOT NULL,
  PRIMARY KEY (kind, id)
) STRICT, WITHOUT ROWID;

-- A rewind changes events that may have been sent.
CREATE INDEX ecc_event_taken_back ON ecc_event (seq) WHERE kind = 'message' AND status = 'cancelled';

-- What tells a note from one that another machine made of the same words, and which of their versions is the later.
CREATE TABLE ecc_note_origin (
  note     TEXT PRIMARY KEY,
  origin   TEXT NOT NULL UNIQUE, -- a digest of its first wording, or its id if another note has that
  changed  INTEGER NOT NULL,     -- when it was last changed, on whichever machine; 0 if never
  revision INTEGER NOT NULL      -- the revision that changed is about
) STRICT, WITHOUT ROWID;

-- ============ The public views

CREATE VIEW ecc_events AS
SELECT id, kind, nullif(text, '') AS text, nullif(session, '') AS session, nullif(assistant, '') AS assistant,
       strftime('%Y-%m-%dT%H:%M:%SZ', time / 1000, 'unixepoch') AS time,
       nullif(key, '') AS key, nullif(path, '') AS path, exit, nullif(output, '') AS output,
       nullif(item, '') AS item, nullif(status, '') AS status, nullif(worktree, '') AS worktree, seq,
       nullif(branch, '') AS branch, nullif(dir, '') AS dir, nullif(mode, '') AS mode
FROM ecc_event;

CREATE VIEW ecc_sessions AS
SELECT id, nullif(assistant, '') AS assistant, nullif(worktree, '') AS worktree,
       strftime('%Y-%m-%dT%H:%M:%SZ', started / 1000, 'unixepoch') AS started,
       strftime('%Y-%m-%dT%H:%M:%SZ', updated / 1000, 'unixepoch') AS updated, events
FROM ecc_session WHERE id <> '';

CREATE VIEW ecc_edges AS
SELECT source, edge, target, strftime('%Y-%m-%dT%H:%M:%SZ', time / 1000, 'unixepoch') AS time
FROM ecc_edge
WHERE NOT EXISTS (SELECT 1 FROM ecc_note WHERE id = source AND personal);

-- The + keeps queries off ecc_note_type, in which a note moves when its status changes:
-- SELECT ecc_retire(id, …) FROM ecc_notes WHERE type = … would meet it a second time.
CREATE VIEW ecc_notes AS
SELECT id, +type AS type, summary, detail, status, tags, refs, links, reason, archive_reason,
       nullif(assistant, '') AS assistant, nullif(session, '') AS session, events,
       strftime('%Y-%m-%dT%H:%M:%SZ', time / 1000, 'unixepoch') AS time, revision, nullif(approved_by, '') AS approved_by,
       nullif(user, '') AS user
FROM ecc_note
WHERE NOT personal;

CREATE VIEW ecc_audit AS
SELECT a.seq, a.note, a.action, nullif(a.assistant, '') AS assistant, nullif(a.session, '') AS session,
       strftime('%Y-%m-%dT%H:%M:%SZ', a.time / 1000, 'unixepoch') AS time, a."before", a."after",
       nullif(a.person, '') AS person
FROM ecc_note_audit a JOIN ecc_note n ON n.id = a.note
WHERE NOT n.personal;

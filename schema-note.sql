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
  section        INTEGER NOT NULL  -- its place in the brief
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
  seen      INTEGER NOT NULL, -- the last event searched for an assistant's writes to them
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

-- Events that may have written a note file, in .engram-cc/memory or the personal ecc/memory.
CREATE INDEX ecc_event_note_file ON ecc_event (seq)
  WHERE (kind = 'edit' AND instr(lower(path), 'cc/memory'))
     OR (kind = 'command' AND instr(text, 'cc/memory'));

-- Changes to approved notes, which wait for a person.
CREATE TABLE ecc_note_change (
  id        TEXT PRIMARY KEY,
  note      TEXT NOT NULL,
  patch     TEXT NOT NULL, -- JSON
  status    TEXT NOT NULL, -- proposed, approved or rejected
  assistant TEXT NOT NULL,
  session   TEXT NOT NULL,
  time      INTEGER NOT NULL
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

-- The latest edits, for the most-edited files in working.yaml.
CREATE INDEX ecc_event_edit ON ecc_event (seq, path) WHERE kind = 'edit';

-- Renames that Git reported for files that notes refer to.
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
  "after"   TEXT
) STRICT;
CREATE INDEX ecc_note_audit_note ON ecc_note_audit (note);

CREATE VIEW ecc_notes AS
SELECT id, type, summary, detail, status, tags, refs, links, reason, archive_reason,
       nullif(assistant, '') AS assistant, nullif(session, '') AS session, events,
       strftime('%Y-%m-%dT%H:%M:%SZ', time / 1000, 'unixepoch') AS time, revision
FROM ecc_note
WHERE NOT personal;

CREATE VIEW ecc_audit AS
SELECT a.seq, a.note, a.action, nullif(a.assistant, '') AS assistant, nullif(a.session, '') AS session,
       strftime('%Y-%m-%dT%H:%M:%SZ', a.time / 1000, 'unixepoch') AS time, a."before", a."after"
FROM ecc_note_audit a JOIN ecc_note n ON n.id = a.note
WHERE NOT n.personal;

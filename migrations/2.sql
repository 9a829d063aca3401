-- From format 1 to format 2. schema.sql says what each column holds.

ALTER TABLE ecc_event ADD COLUMN branch TEXT NOT NULL DEFAULT '';
ALTER TABLE ecc_event ADD COLUMN dir TEXT NOT NULL DEFAULT '';
ALTER TABLE ecc_event ADD COLUMN mode TEXT NOT NULL DEFAULT '';
CREATE INDEX ecc_event_typed ON ecc_event (seq, session, text) WHERE kind = 'prompt' AND mode = '' AND length(text) <= 700;

ALTER TABLE ecc_session ADD COLUMN branch TEXT NOT NULL DEFAULT '';
ALTER TABLE ecc_session ADD COLUMN arrived INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ecc_session ADD COLUMN prompts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ecc_session ADD COLUMN mode TEXT NOT NULL DEFAULT '';

DROP VIEW ecc_events;
CREATE VIEW ecc_events AS
SELECT id, kind, nullif(text, '') AS text, nullif(session, '') AS session, nullif(assistant, '') AS assistant,
       strftime('%Y-%m-%dT%H:%M:%SZ', time / 1000, 'unixepoch') AS time,
       nullif(key, '') AS key, nullif(path, '') AS path, exit, nullif(output, '') AS output,
       nullif(item, '') AS item, nullif(status, '') AS status, nullif(worktree, '') AS worktree, seq,
       nullif(branch, '') AS branch, nullif(dir, '') AS dir, nullif(mode, '') AS mode
FROM ecc_event;

ALTER TABLE ecc_note ADD COLUMN approved_by TEXT NOT NULL DEFAULT '';
ALTER TABLE ecc_note ADD COLUMN user TEXT NOT NULL DEFAULT '';

CREATE TABLE ecc_note_uncompared (
  checkout TEXT NOT NULL,
  id       TEXT NOT NULL,
  PRIMARY KEY (checkout, id)
) STRICT, WITHOUT ROWID;
INSERT INTO ecc_note_uncompared SELECT checkout, id FROM ecc_note_file WHERE status = 'approved';

-- Early builds of format 1 defined these two otherwise.
DROP VIEW ecc_edges;
CREATE VIEW ecc_edges AS
SELECT source, edge, target, strftime('%Y-%m-%dT%H:%M:%SZ', time / 1000, 'unixepoch') AS time
FROM ecc_edge
WHERE NOT EXISTS (SELECT 1 FROM ecc_note WHERE id = source AND personal);

DROP VIEW ecc_notes;
CREATE VIEW ecc_notes AS
SELECT id, +type AS type, summary, detail, status, tags, refs, links, reason, archive_reason,
       nullif(assistant, '') AS assistant, nullif(session, '') AS session, events,
       strftime('%Y-%m-%dT%H:%M:%SZ', time / 1000, 'unixepoch') AS time, revision, nullif(approved_by, '') AS approved_by,
       nullif(user, '') AS user
FROM ecc_note
WHERE NOT personal;

CREATE TABLE ecc_forgotten_before AS SELECT id FROM ecc_forgotten;
DROP TABLE ecc_forgotten;
CREATE TABLE ecc_forgotten (
  id   TEXT PRIMARY KEY,
  time INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO ecc_forgotten (id) SELECT id FROM ecc_forgotten_before;
DROP TABLE ecc_forgotten_before;

CREATE TABLE ecc_handoff_source (
  source  TEXT NOT NULL,
  session TEXT NOT NULL,
  PRIMARY KEY (source, session)
) STRICT, WITHOUT ROWID;
CREATE INDEX ecc_handoff_source_session ON ecc_handoff_source (session);
CREATE INDEX ecc_fix_session ON ecc_fix (session);
INSERT OR IGNORE INTO ecc_handoff_source
SELECT s.id, h.session FROM ecc_handoff AS h
CROSS JOIN json_tree(iif(json_valid(h.state), h.state, '0')) AS part CROSS JOIN ecc_session AS s ON s.id = part.atom
WHERE part.type = 'text' AND s.id <> '';

CREATE TABLE ecc_pack (
  name      TEXT PRIMARY KEY,
  first_seq INTEGER NOT NULL,
  last_seq  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE ecc_pack_item (
  kind    TEXT NOT NULL,
  id      TEXT NOT NULL,
  version INTEGER NOT NULL,
  pack    TEXT NOT NULL,
  PRIMARY KEY (kind, id)
) STRICT, WITHOUT ROWID;

CREATE INDEX ecc_event_taken_back ON ecc_event (seq) WHERE kind = 'message' AND status = 'cancelled';

CREATE TABLE ecc_note_origin (
  note     TEXT PRIMARY KEY,
  origin   TEXT NOT NULL UNIQUE,
  changed  INTEGER NOT NULL,
  revision INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The next sync lists this database among those that hold copies of personal notes.
UPDATE ecc_checkout SET signature = 'written' WHERE name = ':personal';

DROP INDEX ecc_event_note_file;
ALTER TABLE ecc_checkout DROP COLUMN seen;

ALTER TABLE ecc_note_file ADD COLUMN counted TEXT NOT NULL DEFAULT '';
UPDATE ecc_note_file SET counted = hash WHERE status = 'proposed' OR hash NOT IN (SELECT hash FROM ecc_note_unapproved);

ALTER TABLE ecc_note_change ADD COLUMN base TEXT;
UPDATE ecc_note_change AS c SET base = (
  SELECT "before" FROM ecc_note_audit AS a WHERE a.note = c.note AND a.action = 'propose' AND a.time = c.time ORDER BY seq DESC LIMIT 1);

ALTER TABLE ecc_note_audit ADD COLUMN person TEXT NOT NULL DEFAULT '';
DROP VIEW ecc_audit;
CREATE VIEW ecc_audit AS
SELECT a.seq, a.note, a.action, nullif(a.assistant, '') AS assistant, nullif(a.session, '') AS session,
       strftime('%Y-%m-%dT%H:%M:%SZ', a.time / 1000, 'unixepoch') AS time, a."before", a."after",
       nullif(a.person, '') AS person
FROM ecc_note_audit a JOIN ecc_note n ON n.id = a.note
WHERE NOT n.personal;

CREATE TABLE ecc_note_original (
  note TEXT NOT NULL,
  hash TEXT NOT NULL,
  text TEXT NOT NULL,
  UNIQUE (note, hash)
) STRICT;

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

ALTER TABLE ecc_term_total RENAME COLUMN is_note TO class;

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
INSERT INTO ecc_edit_count SELECT path, count(*) FROM ecc_event WHERE kind = 'edit' GROUP BY path;

-- From format 1 to format 2. schema.sql says what each column holds.

ALTER TABLE ecc_event ADD COLUMN branch TEXT NOT NULL DEFAULT '';
ALTER TABLE ecc_event ADD COLUMN dir TEXT NOT NULL DEFAULT '';
ALTER TABLE ecc_event ADD COLUMN mode TEXT NOT NULL DEFAULT '';

ALTER TABLE ecc_session ADD COLUMN branch TEXT NOT NULL DEFAULT '';
ALTER TABLE ecc_session ADD COLUMN arrived INTEGER NOT NULL DEFAULT 0;

DROP VIEW ecc_events;
CREATE VIEW ecc_events AS
SELECT id, kind, nullif(text, '') AS text, nullif(session, '') AS session, nullif(assistant, '') AS assistant,
       strftime('%Y-%m-%dT%H:%M:%SZ', time / 1000, 'unixepoch') AS time,
       nullif(key, '') AS key, nullif(path, '') AS path, exit, nullif(output, '') AS output,
       nullif(item, '') AS item, nullif(status, '') AS status, nullif(worktree, '') AS worktree, seq,
       nullif(branch, '') AS branch, nullif(dir, '') AS dir, nullif(mode, '') AS mode
FROM ecc_event;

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
       strftime('%Y-%m-%dT%H:%M:%SZ', time / 1000, 'unixepoch') AS time, revision
FROM ecc_note
WHERE NOT personal;

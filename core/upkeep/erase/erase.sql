-- name: named-events
SELECT seq FROM ecc_event WHERE id = :id UNION SELECT seq FROM ecc_event WHERE session = :id AND :id <> '';

-- name: old-events
SELECT seq FROM (SELECT seq FROM ecc_event WHERE time < :before ORDER BY time LIMIT :limit) ORDER BY seq;

-- name: resting-notes
SELECT DISTINCT n.id, n.filed FROM ecc_note AS n, json_each(n.events) AS cited
WHERE cited.value IN (SELECT id FROM ecc_event WHERE seq IN (SELECT value FROM json_each(:seqs)));

-- name: near-events
-- The others that the marks of these events could match: those of the same sessions, and those within two minutes.
WITH named AS MATERIALIZED (SELECT seq, session, time FROM ecc_event WHERE seq IN (SELECT value FROM json_each(:seqs)))
SELECT seq FROM ecc_event WHERE session IN (SELECT session FROM named WHERE session <> '')
UNION
SELECT seq FROM ecc_event WHERE time BETWEEN (SELECT min(time) - 120000 FROM named) AND (SELECT max(time) + 120000 FROM named)
EXCEPT
SELECT seq FROM named;

-- name: every-event
SELECT seq FROM ecc_event;

-- name: named-notes
SELECT id FROM ecc_note WHERE NOT personal AND id IN (SELECT value FROM json_each(:ids));

-- name: proposals
SELECT id FROM ecc_note WHERE NOT (personal OR filed OR reviewed);

-- name: drop-changes
-- A change can come from another machine before Git has brought its note.
DELETE FROM ecc_note_change WHERE note IN (SELECT value FROM json_each(:ids));

-- name: is-session
SELECT EXISTS (SELECT 1 FROM ecc_session WHERE id = :id AND id <> '');

-- name: salvaged
-- A repair lists the damaged file once it has taken all that can be read.
SELECT value FROM ecc_meta WHERE key GLOB 'salvaged:*';

-- name: raised-errors
SELECT DISTINCT target FROM ecc_edge
WHERE edge = 'raised' AND source IN (SELECT id FROM ecc_event WHERE seq IN (SELECT value FROM json_each(:seqs)));

-- name: unname-errors
UPDATE ecc_node SET label = id WHERE id IN (
  SELECT target FROM ecc_edge
  WHERE edge = 'raised' AND source IN (SELECT id FROM ecc_event WHERE seq IN (SELECT value FROM json_each(:seqs)))
);

-- name: keep-last-seq
INSERT INTO ecc_meta (key, value) SELECT 'last_seq', coalesce(max(seq), 0) FROM ecc_event WHERE true
ON CONFLICT (key) DO UPDATE SET value = max(value, excluded.value);

-- name: delete-events
DELETE FROM ecc_event WHERE seq IN (SELECT value FROM json_each(:seqs));

-- name: recount-session
UPDATE ecc_session SET (events, started, updated, active) = (
  SELECT count(*), coalesce(min(time), 0), coalesce(max(time), 0),
         coalesce(max(time) FILTER (WHERE kind NOT IN ('start', 'compact', 'stop', 'end', 'commit')), 0)
  FROM ecc_event WHERE session = :session
) WHERE id = :session;

-- name: unlink-files
DELETE FROM ecc_edge WHERE source = :node AND edge IN ('changed', 'read') AND (edge, target) NOT IN (
  SELECT iif(kind = 'edit', 'changed', 'read'), 'file:' || path FROM ecc_event WHERE session = :session AND kind IN ('edit', 'read')
);

-- name: delete-empty-session
DELETE FROM ecc_session WHERE id = :session AND events = 0 RETURNING id;

-- name: unfounded-errors
SELECT value FROM json_each(:errors) WHERE NOT EXISTS (SELECT 1 FROM ecc_edge WHERE target = value AND edge = 'raised');

-- name: delete-cursor
DELETE FROM ecc_note_cursor WHERE session = :session;

-- name: worktrees
SELECT dir FROM ecc_checkout WHERE dir <> '';

-- name: next-events
SELECT seq FROM ecc_event WHERE seq > :after ORDER BY seq LIMIT :limit;

-- name: folded-sessions
SELECT id FROM ecc_session WHERE id IN (SELECT session FROM ecc_handoff) ORDER BY started;

-- name: is-unfolded
SELECT EXISTS (SELECT 1 FROM ecc_session WHERE id = :session) AND NOT EXISTS (SELECT 1 FROM ecc_handoff WHERE session = :session);

-- name: unname-errors
-- Another event may have raised the same error, but its label could be this one's words.
UPDATE ecc_node SET label = id WHERE id IN (SELECT target FROM ecc_edge WHERE source = :event AND edge = 'raised');

-- name: unlink-errors
DELETE FROM ecc_edge WHERE source = :event AND edge = 'raised' RETURNING target;

-- name: is-raised
SELECT EXISTS (SELECT 1 FROM ecc_edge WHERE target = :node AND edge = 'raised');

-- name: next-notes
SELECT id FROM ecc_note WHERE id > :after ORDER BY id LIMIT :limit;

-- name: note-files
SELECT DISTINCT path FROM ecc_note_file WHERE id = :id AND hash <> '';

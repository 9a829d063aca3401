-- name: cursor
SELECT seq FROM ecc_note_cursor WHERE session = :session;

-- name: set-cursor
INSERT OR REPLACE INTO ecc_note_cursor VALUES (:session, :seq);

-- name: with-refs
SELECT seq FROM ecc_note WHERE refs <> '[]' ORDER BY reviewed DESC, time DESC;

-- name: stale-guesses
SELECT id FROM ecc_note AS n WHERE filed = 0 AND status = 'proposed' AND section = :section
  AND (SELECT max(time) FROM ecc_note_audit WHERE note = n.id) < :before
LIMIT +:limit;

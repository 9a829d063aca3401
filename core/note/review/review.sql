-- name: cursor
SELECT seq FROM ecc_note_cursor WHERE session = :session;

-- name: set-cursor
INSERT OR REPLACE INTO ecc_note_cursor VALUES (:session, :seq);

-- name: with-refs
SELECT seq FROM ecc_note WHERE refs <> '[]' ORDER BY reviewed DESC, time DESC;

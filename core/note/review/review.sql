-- name: latest-session
SELECT id FROM ecc_session WHERE worktree = :worktree AND active > 0 ORDER BY active DESC, last_seq DESC LIMIT 1;

-- name: turns
SELECT * FROM (
  SELECT * FROM ecc_event INDEXED BY ecc_event_session
  WHERE session = :session AND seq > :after AND kind IN ('prompt', :also) ORDER BY seq DESC LIMIT +:limit
) ORDER BY time, seq;

-- name: cursor
SELECT seq FROM ecc_note_cursor WHERE session = :session;

-- name: set-cursor
INSERT OR REPLACE INTO ecc_note_cursor VALUES (:session, :seq);

-- name: with-refs
SELECT seq FROM ecc_note WHERE refs <> '[]' ORDER BY reviewed DESC, time DESC;

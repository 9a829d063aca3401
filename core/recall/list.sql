-- name: page
-- The first verb is one of the sources below, and the second the direction.
SELECT seq FROM (%[1]s)
WHERE time >= :after AND time < :before AND :assistant IN ('', assistant) AND :session IN ('', session)
  AND (:user IS NULL OR iif(worktree GLOB 'user:*', substr(worktree, 6), '') = :user)
  AND iif(:kinds = '[]', :ids <> '[]' OR kind NOT IN ('start', 'compact', 'stop', 'end'), kind IN (SELECT value FROM json_each(:kinds)))
ORDER BY time %[2]s, seq %[2]s LIMIT :limit OFFSET :offset;

-- name: all
SELECT * FROM ecc_event INDEXED BY ecc_event_time

-- name: in-session
SELECT * FROM ecc_event INDEXED BY ecc_event_session WHERE session = :session

-- name: by-id
SELECT * FROM ecc_event INDEXED BY ecc_event_id WHERE id IN (SELECT value FROM json_each(:ids))

-- name: in-place
SELECT * FROM ecc_event NOT INDEXED
WHERE seq IN (SELECT value FROM json_each(:seqs)) AND (:ids = '[]' OR id IN (SELECT value FROM json_each(:ids)))

-- name: sessions
SELECT id FROM ecc_session
WHERE id <> '' AND active > 0 AND active >= :after AND started < :before
  AND :session IN ('', id) AND :assistant IN ('', assistant) AND :branch IN ('', branch)
  AND (:ids = '[]' OR id IN (SELECT value FROM json_each(:ids)))
  AND (:user IS NULL OR iif(worktree GLOB 'user:*', substr(worktree, 6), '') = :user)
  AND (:path IN ('', '.') OR 'session:' || id IN (
    SELECT source FROM ecc_edge WHERE edge = 'changed' AND (target = :file OR target > :file || '/' AND target < :file || '0')))
ORDER BY iif(:oldest_first, active, -active), iif(:oldest_first, last_seq, -last_seq) LIMIT :limit OFFSET :offset;

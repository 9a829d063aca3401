-- name: allowed-events
SELECT json_group_array(seq) FROM ecc_event
WHERE time >= :after AND time < :before AND :assistant IN ('', assistant)
  AND (:user IS NULL OR worktree NOT GLOB 'user:*')
  AND (:kinds = '[]' OR kind IN (SELECT value FROM json_each(:kinds)))

-- name: allowed-in-session
SELECT json_group_array(seq) FROM ecc_event INDEXED BY ecc_event_session
WHERE session = :session AND time >= :after AND time < :before AND :assistant IN ('', assistant)
  AND (:kinds = '[]' OR kind IN (SELECT value FROM json_each(:kinds)))

-- name: allowed-of-user
SELECT json_group_array(seq) FROM ecc_event INDEXED BY ecc_event_session
WHERE session IN (SELECT id FROM ecc_session WHERE worktree = :worktree AND :session IN ('', id))
  AND time >= :after AND time < :before AND :assistant IN ('', assistant)
  AND (:kinds = '[]' OR kind IN (SELECT value FROM json_each(:kinds)))

-- name: allowed-notes
-- A superseded note is let through, because its successor may pass.
SELECT json_group_array(-seq) FROM ecc_note
WHERE status = 'superseded' OR (
  time >= :after AND time < :before AND :assistant IN ('', assistant) AND :session IN ('', session)
  AND (:types = '[]' OR type IN (SELECT value FROM json_each(:types)))
  AND (:tags = '[]' OR tags <> '[]') AND (:user IS NULL OR user IN ('', :user))
)

-- name: windows
-- Each event with the two before it and the two after it in its session, as a JSON array in any order.
SELECT (
  SELECT json_group_array(seq) FROM (
    SELECT e.seq
    UNION ALL SELECT * FROM (
      SELECT seq FROM ecc_event WHERE session = e.session AND e.session <> '' AND seq < e.seq ORDER BY seq DESC LIMIT 2)
    UNION ALL SELECT * FROM (
      SELECT seq FROM ecc_event WHERE session = e.session AND e.session <> '' AND seq > e.seq ORDER BY seq LIMIT 2)
  )
)
FROM json_each(:docs) CROSS JOIN ecc_event e ON e.seq = value

-- name: facts
-- What ranking needs to know beyond a record's words. Starts and stops are never hits.
SELECT seq AS doc, time, kind, length(text) + length(output) AS length, session <> '' AND kind <> 'commit' AS in_session,
       iif(substr(rtrim(text, char(9, 10, 13, 32)), -1) IN ('?', '？', '؟'), length(text), 0) AS question
FROM json_each(:docs) CROSS JOIN ecc_event ON seq = value WHERE kind NOT IN ('start', 'compact', 'stop', 'end')
UNION ALL
SELECT -seq, time, '', 0, 0, 0 FROM json_each(:docs) CROSS JOIN ecc_note ON seq = -value

-- name: window
-- The events in a session's context window.
SELECT json_group_array(e.seq) FROM ecc_session s JOIN ecc_event e ON e.session = s.id AND e.seq > s.fresh_seq
WHERE s.id = :session AND s.id <> ''

-- name: users-own
SELECT e.seq FROM json_each(:seqs) j CROSS JOIN ecc_event e ON e.seq = j.value
WHERE iif(worktree GLOB 'user:*', substr(worktree, 6), '') = :user ORDER BY j.key

-- name: linked-to
SELECT EXISTS (SELECT 1 FROM ecc_edge WHERE target = :id)

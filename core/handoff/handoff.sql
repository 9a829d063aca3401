-- name: stored
SELECT session, seq, state, settled FROM ecc_handoff WHERE session = :session AND rules = :rules;

-- name: save
-- A slower fold of fewer events must not replace a later one.
INSERT INTO ecc_handoff (session, rules, seq, state, settled) VALUES (:session, :rules, :seq, :state, :settled)
ON CONFLICT DO UPDATE SET rules = excluded.rules, seq = excluded.seq, state = excluded.state, settled = excluded.settled
WHERE excluded.seq >= seq OR excluded.rules <> rules;

-- name: last-seq
SELECT last_seq FROM ecc_session WHERE id = :session;

-- name: events
SELECT seq, id, kind, session, assistant, worktree, time, path, dir, exit, item, status,
       iif(kind = 'edit', '', text) AS text, iif(kind = 'command', output, '') AS output
FROM ecc_event INDEXED BY ecc_event_session
WHERE session = :session AND seq > :after AND seq <= :until
  AND kind IN ('prompt', 'reply', 'edit', 'command', 'todo', 'stop');

-- name: session
SELECT 1 AS known, worktree, active, (SELECT time FROM ecc_event WHERE seq = fresh_seq) AS emptied FROM ecc_session WHERE id = :session;

-- name: predecessor
-- Only the last few sessions, and the last events of each, are looked at: the cost must not grow with the database.
WITH candidate AS MATERIALIZED (
  SELECT s.id, s.last_seq, (
    SELECT seq FROM (
      SELECT seq, kind, time FROM ecc_event INDEXED BY ecc_event_session
      WHERE session = s.id AND (time, seq) < (:time, :seq) ORDER BY seq DESC LIMIT 500
    ) WHERE kind IN ('prompt', 'reply', 'edit', 'command', 'todo') LIMIT 1
  ) AS work
  FROM (
    SELECT id, last_seq FROM ecc_session INDEXED BY ecc_session_active
    WHERE worktree = :worktree AND active > 0 AND started <= :time AND id IS NOT :session
    ORDER BY active DESC, last_seq DESC LIMIT 8
  ) AS s
), cleared AS (
  SELECT time FROM (SELECT kind, text, time FROM ecc_event WHERE session = :session ORDER BY seq LIMIT 1)
  WHERE kind = 'start' AND text = 'clear'
)
SELECT c.id
FROM candidate AS c CROSS JOIN ecc_event AS work ON work.seq = c.work
LEFT JOIN ecc_event AS last ON last.seq = c.last_seq AND last.kind = 'end' AND abs(last.time - (SELECT time FROM cleared)) < 5000
ORDER BY last.time DESC, work.time DESC, work.seq DESC LIMIT 1;

-- name: parallel
SELECT s.id FROM json_each(:sessions) AS wanted CROSS JOIN ecc_session AS s ON s.id = wanted.value
WHERE s.active > :time OR s.active = :time AND s.last_seq > :seq;

-- name: others
SELECT id FROM ecc_session INDEXED BY ecc_session_active
WHERE worktree = :worktree AND active >= max(:since, 1) AND id NOT IN (SELECT value FROM json_each(:except))
ORDER BY active DESC LIMIT :limit;

-- name: behind
SELECT other.id FROM (
  SELECT id FROM ecc_session INDEXED BY ecc_session_active
  WHERE worktree = :worktree AND active >= max(:since, 1) AND id NOT IN (SELECT value FROM json_each(:except))
  ORDER BY active DESC LIMIT :limit
) AS other
WHERE EXISTS (
  SELECT 1 FROM ecc_event INDEXED BY ecc_event_session WHERE session = other.id AND kind = 'command'
    AND seq > coalesce((SELECT seq FROM ecc_handoff WHERE session = other.id AND rules = :rules), 0));

-- name: overtaken
SELECT EXISTS (SELECT 1 FROM ecc_session AS other WHERE other.worktree = s.worktree AND other.active > s.active)
FROM ecc_session AS s WHERE s.id = :session;

-- name: wording
-- Grouping comes before rewording, and the latest of each first.
SELECT tier, time, headline, wording FROM ecc_wording WHERE session IN (SELECT value FROM json_each(:sessions))
ORDER BY tier <> 'tier2', time DESC;

-- name: clear-wording
DELETE FROM ecc_wording WHERE session = :session AND (tier = 'tier2') = (:tier = 'tier2');

-- name: save-wording
INSERT INTO ecc_wording (session, tier, time, headline, wording) VALUES (:session, :tier, :time, :headline, :wording);

-- name: save-fix
INSERT OR REPLACE INTO ecc_fix (signature, session, worktree, event, time, files, commands)
VALUES (:signature, :session, :worktree, :event, :time, :files, :commands);

-- name: fix
SELECT session, worktree, event, time, files, commands FROM ecc_fix
WHERE signature = :signature AND session <> :session ORDER BY time DESC LIMIT 1;

-- name: fixed-elsewhere
SELECT session, worktree, event, time FROM ecc_fix
WHERE signature = :signature AND time > :time AND session <> :session AND worktree = :worktree ORDER BY time DESC LIMIT 1;

-- name: save-sources
-- A fold names the session of everything that it took over.
INSERT OR IGNORE INTO ecc_handoff_source (source, session)
SELECT id, :session FROM ecc_session WHERE id <> '' AND id IN (
  SELECT atom FROM json_tree(:state) WHERE type = 'text'
  UNION ALL
  SELECT atom FROM json_tree(nullif(:settled, '')) WHERE type = 'text'
);

-- name: with-heirs
SELECT value FROM json_each(:sessions)
UNION
SELECT session FROM ecc_handoff_source WHERE source IN (SELECT value FROM json_each(:sessions));

-- name: drop-wordings
DELETE FROM ecc_wording WHERE session IN (SELECT value FROM json_each(:sessions));

-- name: drop-fixes
DELETE FROM ecc_fix WHERE session IN (SELECT value FROM json_each(:sessions));

-- name: drop-states
DELETE FROM ecc_handoff WHERE session IN (SELECT value FROM json_each(:sessions));

-- name: drop-sources
DELETE FROM ecc_handoff_source WHERE session IN (SELECT value FROM json_each(:sessions));

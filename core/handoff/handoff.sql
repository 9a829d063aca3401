-- name: stored
SELECT session, seq, state, settled FROM ecc_handoff WHERE session = :session AND rules = :rules;

-- name: save
-- A slower fold of fewer events must not replace a later one.
INSERT INTO ecc_handoff (session, rules, seq, state, settled) VALUES (:session, :rules, :seq, :state, :settled)
ON CONFLICT DO UPDATE SET rules = excluded.rules, seq = excluded.seq, state = excluded.state, settled = excluded.settled
WHERE excluded.seq >= seq OR excluded.rules <> rules;

-- name: last-seq
SELECT last_seq FROM ecc_session WHERE id = :session;

-- name: pending
SELECT time, seq FROM ecc_event INDEXED BY ecc_event_session
WHERE session = :session AND seq > :after AND seq <= :until AND kind NOT IN ('message', 'start', 'compact', 'end');

-- name: events
-- In the order given. What was written or read is not needed.
SELECT e.seq, e.id, e.kind, e.session, e.assistant, e.worktree, e.branch, e.dir, e.mode, e.time, e.path, e.exit, e.item, e.status,
       iif(e.kind IN ('edit', 'read', 'tool'), '', e.text) AS text, iif(e.kind IN ('command', 'answer'), e.output, '') AS output
FROM json_each(:seqs) AS wanted CROSS JOIN ecc_event AS e ON e.seq = wanted.value;

-- name: first-work
SELECT * FROM ecc_event WHERE seq = (
  SELECT seq FROM ecc_event INDEXED BY ecc_event_session
  WHERE session = :session AND kind IN (SELECT value FROM json_each(:kinds)) ORDER BY time, seq LIMIT 1);

-- name: session
SELECT 1 AS known, worktree, active, arrived, prompts,
       (SELECT time FROM ecc_event WHERE seq = fresh_seq) AS emptied,
       (SELECT kind = 'start' AND text = 'resume' FROM ecc_event WHERE seq = last_seq) AS resumed
FROM ecc_session WHERE id = :session;

-- name: recent-sessions
SELECT id, branch, mode, prompts FROM ecc_session INDEXED BY ecc_session_active
WHERE worktree = :worktree AND active > 0 AND started <= :time AND id IS NOT :session
ORDER BY active DESC LIMIT +:limit;

-- name: last-work
-- Only the last events of each session are looked at. One that began with a clear follows the one that ended just then.
WITH cleared AS (
  SELECT time FROM (SELECT kind, text, time FROM ecc_event WHERE session = :session ORDER BY seq LIMIT 1)
  WHERE kind = 'start' AND text = 'clear'
)
SELECT s.id, s.branch, s.mode, s.prompts, s.arrived, work.time, work.seq,
       s.mode <> '' AND EXISTS (SELECT 1 FROM ecc_event WHERE session = s.id AND kind IN ('edit', 'command')) AS has_work,
       EXISTS (SELECT 1 FROM ecc_event AS last, cleared
               WHERE last.seq = s.last_seq AND last.kind = 'end' AND abs(last.time - cleared.time) < 5000) AS cleared
FROM json_each(:sessions) AS wanted CROSS JOIN ecc_session AS s ON s.id = wanted.value
CROSS JOIN ecc_event AS work ON work.seq = (
  SELECT seq FROM (
    SELECT seq, kind FROM ecc_event INDEXED BY ecc_event_session
    WHERE session = s.id AND (time, seq) < (:time, :seq) ORDER BY seq DESC LIMIT 500
  ) WHERE kind IN (SELECT value FROM json_each(:kinds)) LIMIT 1);

-- name: parallel
SELECT s.id FROM json_each(:sessions) AS wanted CROSS JOIN ecc_session AS s ON s.id = wanted.value
WHERE s.active > :time OR s.active = :time AND s.last_seq > :seq;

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
SELECT tier, time, wording FROM ecc_wording WHERE session IN (SELECT value FROM json_each(:sessions))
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
WHERE signature = :signature AND session <> :session
  AND (:user IS NULL OR iif(worktree GLOB 'user:*', substr(worktree, 6), '') = :user)
ORDER BY time DESC LIMIT 1;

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

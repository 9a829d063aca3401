-- name: has-session
SELECT EXISTS (SELECT 1 FROM ecc_session WHERE id = :session) OR EXISTS (SELECT 1 FROM ecc_note WHERE session = :session);

-- name: session-worktree
SELECT worktree FROM ecc_session WHERE id = :session;

-- name: has-users
SELECT EXISTS (SELECT 1 FROM ecc_session WHERE worktree > 'user:' AND worktree < 'user;');

-- name: load
SELECT e.* FROM json_each(:seqs) AS wanted CROSS JOIN ecc_event AS e ON e.seq = wanted.value ORDER BY wanted.key;

-- name: get
SELECT * FROM ecc_event WHERE id = :id;

-- name: before
SELECT * FROM ecc_event WHERE seq IN (
  SELECT seq FROM ecc_event INDEXED BY ecc_event_session
  WHERE session = :session AND (time, seq) < (:time, :seq) AND kind IN (SELECT value FROM json_each(:kinds))
  ORDER BY time DESC, seq DESC LIMIT :limit
) ORDER BY time DESC, seq DESC;

-- name: after
SELECT * FROM ecc_event WHERE seq IN (
  SELECT seq FROM ecc_event INDEXED BY ecc_event_session
  WHERE session = :session AND (time, seq) > (:time, :seq) AND kind IN (SELECT value FROM json_each(:kinds))
  ORDER BY time, seq LIMIT :limit
) ORDER BY time, seq;

-- name: commands-near
SELECT * FROM ecc_event INDEXED BY ecc_event_time
WHERE time BETWEEN :time - :window AND :time + :window AND kind = 'command' AND instr(text, ' commit')
ORDER BY abs(time - :time), seq;

-- name: commits-near
SELECT * FROM ecc_event INDEXED BY ecc_event_time WHERE time BETWEEN :time - :window AND :time + :window AND kind = 'commit';

-- name: count-commit
-- A commit is nobody's work in progress, so it is only counted.
INSERT INTO ecc_session (id, assistant, worktree, started, updated, active, events, last_seq, fresh_seq)
VALUES (:session, :assistant, :worktree, :time, :time, 0, 1, 0, 0)
ON CONFLICT (id) DO UPDATE SET events = events + 1;

-- name: last-seq
-- Deleting events records the highest seq, so that none is given twice.
SELECT max(coalesce((SELECT max(seq) FROM ecc_event), 0), coalesce((SELECT value FROM ecc_meta WHERE key = 'last_seq'), 0));

-- name: batch-after
SELECT * FROM ecc_event WHERE seq > :seq ORDER BY seq LIMIT 500;

-- name: keep-session-seqs
INSERT INTO ecc_meta (key, value) SELECT 'last_seq', coalesce(max(last_seq), 0) FROM ecc_session WHERE true
ON CONFLICT (key) DO UPDATE SET value = max(value, excluded.value);

-- name: clear-sessions
DELETE FROM ecc_session RETURNING id, arrived;

-- name: known
SELECT EXISTS (SELECT 1 FROM ecc_event WHERE id = :id) AS stored, EXISTS (SELECT 1 FROM ecc_forgotten WHERE id = :id) AS forgotten;

-- name: insert
INSERT INTO ecc_event (seq, id, kind, session, assistant, worktree, time, key, path, exit, item, status, text, output, branch, dir, mode)
VALUES (:seq, :id, :kind, :session, :assistant, :worktree, :time, :key, :path, :exit, :item, :status, :text, :output, :branch, :dir, :mode);

-- name: touch-session
INSERT INTO ecc_session (id, assistant, worktree, started, updated, active, events, last_seq, fresh_seq, branch, arrived, prompts, mode)
VALUES (:session, :assistant, :worktree, :time, :time, iif(:is_moment, 0, :time), 1, :seq, iif(:is_new_window, :seq, 0),
        :branch, iif(:is_moment, 0, :now), :kind = 'prompt', :mode)
ON CONFLICT (id) DO UPDATE SET
  assistant = iif(assistant = '', excluded.assistant, assistant),
  worktree  = iif(excluded.updated >= updated, excluded.worktree, worktree),
  branch    = iif(excluded.branch <> '' AND (excluded.active >= active OR branch = ''), excluded.branch, branch),
  arrived   = iif(:is_moment, arrived, excluded.arrived),
  prompts   = prompts + excluded.prompts,
  mode      = CASE WHEN active = 0 THEN excluded.mode WHEN :kind = 'prompt' AND excluded.mode = '' THEN '' ELSE mode END,
  started   = min(started, excluded.started),
  updated   = max(updated, excluded.updated),
  active    = max(active, excluded.active),
  events    = events + 1,
  last_seq  = excluded.last_seq,
  fresh_seq = max(fresh_seq, excluded.fresh_seq);

-- name: replace
UPDATE ecc_event SET path = :path, item = :item, dir = :dir, text = :text, output = :output WHERE seq = :seq;

-- name: rewound-to
SELECT e.seq FROM json_each(:keys) AS start CROSS JOIN ecc_event AS e INDEXED BY ecc_event_session
WHERE e.session = :session AND e.time <= :until AND instr(e.key, start.value) = 1
ORDER BY start.key, e.time DESC, e.seq DESC LIMIT 1;

-- name: take-back
WITH later AS MATERIALIZED (
  SELECT seq, time, key FROM ecc_event INDEXED BY ecc_event_session
  WHERE session = :session AND (time, seq) >= (SELECT time, seq FROM ecc_event WHERE seq = :first) AND time <= :until
), replacement AS MATERIALIZED (
  SELECT time, seq FROM later, json_each(:replacement) AS start WHERE seq <> :first AND instr(later.key, start.value) = 1
)
UPDATE ecc_event SET kind = 'message', status = 'cancelled'
WHERE kind IN ('prompt', 'reply', 'plan', 'answer', 'finding', 'todo') AND seq IN (
  SELECT seq FROM later WHERE NOT EXISTS (SELECT 1 FROM replacement AS r WHERE (r.time, r.seq) <= (later.time, later.seq)))
RETURNING id;

-- name: take-back-these
UPDATE ecc_event SET kind = 'message', status = 'cancelled'
WHERE id IN (SELECT value FROM json_each(:ids)) AND kind IN ('prompt', 'reply', 'plan', 'answer', 'finding', 'todo');

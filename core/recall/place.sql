-- name: on-branch
SELECT seq FROM ecc_event WHERE branch = :branch ORDER BY seq;

-- name: on-path
-- The path is a file or a folder. The character after / is 0.
WITH touched AS MATERIALIZED (
  SELECT seq, session, kind FROM ecc_event WHERE path = :path OR path > :path || '/' AND path < :path || '0'
), numbered AS MATERIALIZED (
  SELECT seq, session, kind, sum(kind = 'prompt') OVER (PARTITION BY session ORDER BY time, seq) AS turn
  FROM ecc_event WHERE session IN (SELECT session FROM touched WHERE :turns AND kind = 'edit' AND session <> '')
), changing AS (
  SELECT session, turn FROM numbered WHERE kind = 'edit' AND seq IN (SELECT seq FROM touched)
)
SELECT seq FROM ecc_event WHERE :branch IN ('', branch) AND seq IN (
  SELECT seq FROM touched
  UNION ALL
  SELECT seq FROM numbered WHERE kind IN ('prompt', 'reply', 'plan', 'answer', 'finding') AND (session, turn) IN changing
  UNION ALL
  SELECT seq FROM ecc_edge CROSS JOIN ecc_event ON id = source
  WHERE target = :file OR target > :file || '/' AND target < :file || '0'
) ORDER BY seq;

-- name: notes
-- A note's branch is that of the session it was made in.
SELECT id FROM ecc_note
WHERE (:branch = '' OR session IN (SELECT id FROM ecc_session WHERE branch = :branch AND id <> ''))
  AND (:path = '' OR id IN (SELECT source FROM ecc_edge WHERE target = :file OR target > :file || '/' AND target < :file || '0'));

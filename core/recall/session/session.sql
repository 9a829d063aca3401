-- name: describe
SELECT id, assistant, branch, started, active FROM ecc_session WHERE id = :id;

-- name: requests
-- The first and the last, in order.
WITH request AS MATERIALIZED (
  SELECT seq, time FROM ecc_event INDEXED BY ecc_event_session WHERE session = :id AND kind IN ('prompt', 'plan')
)
SELECT substr(text, 1, 1000) FROM ecc_event WHERE seq IN (
  SELECT seq FROM (SELECT seq FROM request ORDER BY time, seq LIMIT :limit)
  UNION SELECT seq FROM (SELECT seq FROM request ORDER BY time DESC, seq DESC LIMIT :limit)
) ORDER BY time, seq;

-- name: first-files
SELECT DISTINCT path FROM ecc_event WHERE session = :id AND kind = 'edit' AND path <> '' ORDER BY seq LIMIT 3;

-- name: first-work
SELECT substr(iif(path = '', text, path), 1, 1000) FROM ecc_event
WHERE session = :id AND kind NOT IN ('start', 'compact', 'stop', 'end') ORDER BY seq LIMIT 1;

-- name: neighbours
-- A node reached by several edges comes once, by the most telling.
WITH step (id, edge, direction, time) AS (
  SELECT target, edge, 'out', time FROM ecc_edge WHERE source = :id AND :direction <> 'in'
  UNION ALL
  SELECT source, edge, 'in', time FROM ecc_edge WHERE target = :id AND :direction <> 'out'
), ranked AS (
  SELECT id, edge, direction, time,
         min(CASE WHEN edge IN ('conflicts-with', 'replaces') THEN 0
                  WHEN edge IN ('because', 'answers', 'builds-on', 'about', 'needs', 'noted-in') THEN 1
                  WHEN edge IN ('changed', 'committed') THEN iif(id LIKE 'e-%', 3, 2)
                  WHEN edge = 'read' THEN 5 ELSE 4 END) AS rank
  FROM step
  WHERE (:edges = '[]' OR edge IN (SELECT value FROM json_each(:edges))) AND id NOT IN (SELECT value FROM json_each(:seen))
  GROUP BY id
)
SELECT id, edge, direction FROM ranked ORDER BY rank, time DESC, id LIMIT :limit OFFSET :offset;

-- name: named
SELECT id, type, label FROM ecc_node WHERE id = :id;

-- name: by-id
SELECT :start WHERE EXISTS (SELECT 1 FROM ecc_note WHERE id = :start) OR EXISTS (SELECT 1 FROM ecc_event WHERE id = :start)
UNION
SELECT :session FROM ecc_session WHERE id = :start AND id <> ''
UNION
SELECT column1 FROM (VALUES (:start), (:file))
WHERE EXISTS (SELECT 1 FROM ecc_edge WHERE source = column1) OR EXISTS (SELECT 1 FROM ecc_edge WHERE target = column1);

-- name: by-whole-label
-- A file's name without its folders counts.
SELECT id FROM ecc_note WHERE summary = :start COLLATE NOCASE
UNION ALL
SELECT id FROM ecc_node WHERE label = :start COLLATE NOCASE
UNION ALL
SELECT DISTINCT target FROM ecc_edge WHERE target > 'file:' AND target < 'file;' AND substr(target, -length(:start) - 1) = '/' || :start
LIMIT 100;

-- name: by-part-of-label
SELECT id FROM ecc_node WHERE instr(lower(label), lower(:start))
UNION ALL
SELECT * FROM (SELECT id FROM ecc_note WHERE status IN ('proposed', 'approved') AND instr(lower(summary), lower(:start)) ORDER BY time DESC)
LIMIT 100;

-- name: unfolded
SELECT s.id FROM (SELECT id, last_seq FROM ecc_session WHERE active > 0 ORDER BY last_seq DESC LIMIT 20) AS s
WHERE s.last_seq > coalesce((SELECT seq FROM ecc_handoff WHERE session = s.id), 0) ORDER BY s.last_seq;

-- name: create-sketch
CREATE VIRTUAL TABLE IF NOT EXISTS ecc_sketch USING vec0 (shelf text partition key, bits bit[384])

-- name: progress
SELECT model, last_event FROM ecc_vector_tier WHERE tier = :tier

-- name: restart
INSERT OR REPLACE INTO ecc_vector_tier (tier, model, last_event) VALUES (:tier, :model, 0)

-- name: advance
-- No event up to last_event waits for a vector. Later ones may have theirs, since the newest are embedded first.
UPDATE ecc_vector_tier SET last_event = :doc WHERE tier = :tier

-- name: rewind
UPDATE ecc_vector_tier SET last_event = min(last_event, :doc - 1)

-- name: waiting
-- The notes, and what people and assistants said, that have no vector: notes first, then the newest.
-- Tools' output is most of a database, and is looked for by its words.
SELECT doc FROM (
  SELECT -seq AS doc, time FROM ecc_note
  UNION ALL
  SELECT seq, time FROM ecc_event
  WHERE seq > coalesce((SELECT last_event FROM ecc_vector_tier WHERE tier = :tier), 0)
    AND kind IN ('prompt', 'reply', 'plan', 'answer', 'finding', 'message', 'commit')
) AS record
WHERE NOT EXISTS (SELECT 1 FROM ecc_vector AS v WHERE tier = :tier AND v.doc = record.doc)
ORDER BY doc > 0, time DESC, doc DESC

-- name: last-event
SELECT coalesce(max(seq), 0) FROM ecc_event

-- name: texts
-- Those of the docs that still exist and have no vector. An event's text is what search sees of it, so that its passages are the same.
SELECT doc, text FROM (
  SELECT value AS doc, summary || char(10) || detail AS text FROM json_each(:docs) CROSS JOIN ecc_note ON seq = -value
  UNION ALL
  SELECT value, iif(kind = 'commit', text, e.path || char(10) || text || char(10) || output)
  FROM json_each(:docs) CROSS JOIN ecc_event AS e ON seq = value
) AS record
WHERE NOT EXISTS (SELECT 1 FROM ecc_vector AS v WHERE tier = :tier AND v.doc = record.doc)

-- name: add-vector
INSERT INTO ecc_vector (tier, doc, vector) VALUES (:tier, :doc, :vector)

-- name: add-sketch
INSERT INTO ecc_sketch (rowid, shelf, bits) VALUES (last_insert_rowid(), :shelf, vec_bit(:bits))

-- name: some-ids
SELECT id FROM ecc_vector WHERE tier = :tier LIMIT 1000

-- name: ids-of-docs
SELECT id FROM ecc_vector WHERE tier IN ('static', 'semantic') AND doc IN (SELECT value FROM json_each(:docs))

-- name: chunks
SELECT chunk_id AS id, json_group_array(chunk_offset) AS slots,
       (SELECT vectors FROM ecc_sketch_vector_chunks00 WHERE _rowid_ = chunk_id) AS bits
FROM ecc_sketch_rowids WHERE rowid IN (SELECT value FROM json_each(:ids)) GROUP BY chunk_id

-- name: put-chunk
UPDATE ecc_sketch_vector_chunks00 SET vectors = :bits WHERE _rowid_ = :id

-- name: delete-sketch
DELETE FROM ecc_sketch WHERE rowid = :id

-- name: delete-vector
DELETE FROM ecc_vector WHERE id = :id

-- name: size
SELECT coalesce((SELECT max(id) FROM ecc_vector) - (SELECT min(id) FROM ecc_vector), 0)

-- name: sample
-- The first passages of records spread evenly over the tier.
WITH RECURSIVE
  span (low, high) AS MATERIALIZED (
    SELECT (SELECT min(doc) FROM ecc_vector WHERE tier = :tier), (SELECT max(doc) FROM ecc_vector WHERE tier = :tier)
  ),
  step (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM step WHERE n + 1 < :samples)
SELECT vector FROM ecc_vector WHERE id IN (
  SELECT (SELECT id FROM ecc_vector WHERE tier = :tier AND doc >= low + (high - low) * n / (:samples - 1) ORDER BY doc LIMIT 1)
  FROM span, step
)

-- name: nearest
SELECT doc FROM ecc_vector WHERE tier = :tier AND (doc < 0) = :notes
ORDER BY vec_distance_cosine(vec_int8(vector), vec_int8(:vector)) LIMIT :k

-- name: nearest-allowed
SELECT doc FROM json_each(:docs) CROSS JOIN ecc_vector ON tier = :tier AND doc = value WHERE (value < 0) = :notes
ORDER BY vec_distance_cosine(vec_int8(vector), vec_int8(:vector)) LIMIT :k

-- name: nearest-sketches
SELECT doc FROM ecc_vector WHERE id IN (
  SELECT rowid FROM ecc_sketch WHERE shelf = :shelf AND bits MATCH vec_bit(:bits) AND k = :k
)

-- name: of-docs
-- A doc's vectors come in the order of its passages.
SELECT doc, vector FROM json_each(:docs) CROSS JOIN ecc_vector AS v ON tier = :tier AND doc = value ORDER BY doc, v.id

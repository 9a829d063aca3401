-- name: create-sketch
CREATE VIRTUAL TABLE IF NOT EXISTS ecc_sketch USING vec0 (shelf text partition key, bits bit[384])

-- name: progress
SELECT model, last_event FROM ecc_vector_tier WHERE tier = :tier

-- name: restart
INSERT OR REPLACE INTO ecc_vector_tier (tier, model, last_event) VALUES (:tier, :model, 0)

-- name: advance
UPDATE ecc_vector_tier SET last_event = max(last_event, :doc) WHERE tier = :tier

-- name: rewind
UPDATE ecc_vector_tier SET last_event = min(last_event, :doc - 1)

-- name: next-notes
SELECT -seq AS doc, summary || char(10) || detail AS text FROM ecc_note
WHERE NOT EXISTS (SELECT 1 FROM ecc_vector AS v WHERE tier = :tier AND v.doc = -seq)
ORDER BY seq LIMIT :limit

-- name: next-events
-- Reading a file says nothing that its path does not, so only its words are indexed.
-- After a rewind, the events that kept their vectors are passed over.
SELECT seq AS doc, iif(kind IN ('read', 'start', 'compact', 'stop', 'end') OR EXISTS (SELECT 1 FROM ecc_vector AS v WHERE tier = :tier AND v.doc = seq),
                       '', path || char(10) || text || char(10) || output) AS text
FROM ecc_event WHERE seq > (SELECT last_event FROM ecc_vector_tier WHERE tier = :tier)
ORDER BY seq LIMIT :limit

-- name: pending
SELECT (SELECT count(*) FROM ecc_note WHERE NOT EXISTS (SELECT 1 FROM ecc_vector WHERE tier = :tier AND doc = -seq))
     + (SELECT count(*) FROM ecc_event WHERE seq > coalesce((SELECT last_event FROM ecc_vector_tier WHERE tier = :tier), 0))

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
SELECT doc, vector FROM json_each(:docs) CROSS JOIN ecc_vector ON tier = :tier AND doc = value

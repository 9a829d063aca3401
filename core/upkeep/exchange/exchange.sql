-- name: drop-lost
DELETE FROM ecc_pack WHERE name NOT IN (SELECT value FROM json_each(:held)) RETURNING name;

-- name: drop-items
DELETE FROM ecc_pack_item WHERE pack IN (SELECT value FROM json_each(:packs));

-- name: record-pack
INSERT OR IGNORE INTO ecc_pack (name, first_seq, last_seq) VALUES (:name, :first, :last) RETURNING name;

-- name: record-items
-- An older version that arrives late does not make the newer one unsent.
INSERT INTO ecc_pack_item (kind, id, version, pack) SELECT :kind, key, value, :pack FROM json_each(:versions) WHERE true
ON CONFLICT (kind, id) DO UPDATE SET version = excluded.version, pack = excluded.pack WHERE excluded.version > version;

-- name: spans
SELECT first_seq AS first, last_seq AS last FROM ecc_pack WHERE first_seq <= last_seq ORDER BY first_seq;

-- name: events
SELECT * FROM ecc_event WHERE seq BETWEEN :first AND :last ORDER BY seq LIMIT :limit;

-- name: unsent-erasures
-- What was spared must be known no later than the digests of words, which sort after it.
SELECT id, time FROM ecc_forgotten AS f
WHERE NOT EXISTS (SELECT 1 FROM ecc_pack_item WHERE kind = 'erasure' AND id = f.id AND version >= f.time)
ORDER BY id LIMIT :limit;

-- name: unsent-proposals
SELECT id FROM ecc_note AS n
WHERE NOT (personal OR filed OR reviewed)
  AND NOT EXISTS (SELECT 1 FROM ecc_pack_item WHERE kind = 'proposal' AND id = n.id AND version >= n.revision)
ORDER BY seq LIMIT :limit;

-- name: unsent-changes
-- One that an assistant made in a note's file belongs to that checkout.
SELECT * FROM ecc_note_change AS c
WHERE base IS NOT NULL AND base ->> 'personal' IS NULL AND patch ->> 'in_file' IS NULL
  AND NOT EXISTS (SELECT 1 FROM ecc_pack_item WHERE kind = 'change' AND id = c.id AND version >= (c.status <> 'proposed'))
ORDER BY time, rowid LIMIT :limit;

-- name: unsent-rewinds
SELECT * FROM ecc_event AS e INDEXED BY ecc_event_taken_back
WHERE kind = 'message' AND status = 'cancelled' AND NOT EXISTS (SELECT 1 FROM ecc_pack_item WHERE kind = 'rewind' AND id = e.id)
ORDER BY seq LIMIT :limit;

-- name: are-taken-back
SELECT count(*) > 0 AND count(*) = json_array_length(:events) FROM ecc_event
WHERE id IN (SELECT value FROM json_each(:events)) AND +kind = 'message' AND status = 'cancelled';

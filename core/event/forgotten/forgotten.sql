-- name: add
INSERT INTO ecc_forgotten (id, time) SELECT value, :now FROM json_each(:marks) WHERE true
ON CONFLICT (id) DO UPDATE SET time = max(time, excluded.time);

-- name: any
SELECT EXISTS (SELECT 1 FROM ecc_forgotten);

-- name: since
SELECT EXISTS (SELECT 1 FROM ecc_forgotten WHERE id IN (SELECT value FROM json_each(:marks)) AND (time > :time OR :time = 0));

-- name: news
SELECT key FROM json_each(:erasures) AS theirs
WHERE NOT EXISTS (SELECT 1 FROM ecc_forgotten AS ours WHERE ours.id = theirs.key AND ours.time >= theirs.value);

-- name: merge
INSERT INTO ecc_forgotten (id, time) SELECT key, value FROM json_each(:erasures) WHERE true
ON CONFLICT (id) DO UPDATE SET time = max(time, excluded.time);

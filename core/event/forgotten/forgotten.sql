-- name: add
INSERT INTO ecc_forgotten (id, time) SELECT value, :now FROM json_each(:marks) WHERE true
ON CONFLICT (id) DO UPDATE SET time = max(time, excluded.time);

-- name: any
SELECT EXISTS (SELECT 1 FROM ecc_forgotten);

-- name: since
SELECT EXISTS (SELECT 1 FROM ecc_forgotten WHERE id IN (SELECT value FROM json_each(:marks)) AND (time > :time OR :time = 0));

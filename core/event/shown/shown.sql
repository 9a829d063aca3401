-- name: fresh
SELECT value FROM json_each(:items)
WHERE NOT EXISTS (SELECT 1 FROM ecc_shown WHERE session = :session AND item = value)
ORDER BY key;

-- name: record
INSERT OR IGNORE INTO ecc_shown (session, item) SELECT :session, value FROM json_each(:items);

-- name: count
INSERT INTO ecc_meta (key, value) VALUES ('injected_bytes', :bytes)
ON CONFLICT (key) DO UPDATE SET value = value + excluded.value;

-- name: reset
DELETE FROM ecc_shown WHERE session = :session;

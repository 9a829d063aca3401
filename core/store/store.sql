-- name: ping
SELECT 1;

-- name: has-schema
SELECT count(*) FROM main.sqlite_schema WHERE name = 'ecc_meta';

-- name: attached-memory
SELECT schema FROM pragma_table_list('ecc_meta') WHERE schema NOT IN ('main', 'temp') LIMIT 1;

-- name: meta
SELECT value FROM ecc_meta WHERE key = :key;

-- name: set-meta
INSERT INTO ecc_meta (key, value) VALUES (:key, :value)
ON CONFLICT (key) DO UPDATE SET value = excluded.value;

-- name: lock
-- Changes nothing, but takes the write lock inside a transaction that is already open.
UPDATE ecc_meta SET value = value WHERE 0;

-- name: is-shared
SELECT count(*) FROM main.sqlite_schema WHERE type = 'table' AND name NOT GLOB 'ecc_*' AND name NOT GLOB 'sqlite_*';

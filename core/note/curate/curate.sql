-- name: add-suspect
INSERT INTO ecc_suspect SELECT :id, :newer, :older, '', :time
WHERE NOT EXISTS (SELECT 1 FROM ecc_suspect WHERE newer = :newer AND older = :older OR newer = :older AND older = :newer);

-- name: open-suspect
SELECT id FROM ecc_suspect WHERE verdict = '' AND (newer = :newer AND older = :older OR newer = :older AND older = :newer);

-- name: suspect
SELECT id, newer, older, verdict FROM ecc_suspect WHERE id = :id;

-- name: set-verdict
UPDATE ecc_suspect SET verdict = :verdict WHERE id = :id;

-- name: suspects
SELECT id, newer, older, verdict, time FROM ecc_suspect ORDER BY time, rowid;

-- name: import-suspect
INSERT OR IGNORE INTO ecc_suspect SELECT :id, :newer, :older, :verdict, :time
WHERE (SELECT count(*) FROM ecc_note WHERE id IN (:newer, :older)) = 2;

-- name: import-revision
UPDATE ecc_note SET revision = max(:revision, 1), reviewed = :reviewed WHERE id = :id;

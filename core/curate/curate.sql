-- name: add-suspect
INSERT INTO ecc_suspect SELECT :id, :newer, :older, '', :time
WHERE NOT EXISTS (SELECT 1 FROM ecc_suspect WHERE newer = :newer AND older = :older OR newer = :older AND older = :newer);

-- name: open-suspect
SELECT id FROM ecc_suspect WHERE verdict = '' AND (newer = :newer AND older = :older OR newer = :older AND older = :newer);

-- name: suspect
SELECT id, newer, older, verdict FROM ecc_suspect WHERE id = :id;

-- name: set-verdict
UPDATE ecc_suspect SET verdict = :verdict WHERE id = :id;

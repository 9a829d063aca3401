-- name: add-suspect
INSERT INTO ecc_suspect SELECT :id, :newer, :older, '', :time
WHERE NOT EXISTS (SELECT 1 FROM ecc_suspect WHERE newer = :newer AND older = :older OR newer = :older AND older = :newer);

-- name: open-suspect
SELECT id FROM ecc_suspect WHERE verdict = '' AND (newer = :newer AND older = :older OR newer = :older AND older = :newer);

-- name: suspected-with
SELECT iif(newer = :id, older, newer) FROM ecc_suspect WHERE (newer = :id OR older = :id) AND +verdict = '';

-- name: drop-suspect
DELETE FROM ecc_suspect WHERE newer IN (:a, :b) AND older IN (:a, :b);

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

-- name: wordings
SELECT summary, detail FROM ecc_note WHERE id = :id
UNION
SELECT coalesce("after" ->> 'summary', ''), coalesce("after" ->> 'detail', '') FROM ecc_note_audit WHERE note = :id AND "after" IS NOT NULL;

-- name: repeated-reasons
WITH version (reason, links) AS (
  SELECT reason, links FROM ecc_note WHERE id = :id
  UNION
  SELECT "after" ->> 'reason', "after" -> 'links' FROM ecc_note_audit WHERE note = :id
)
SELECT DISTINCT link.value ->> 'to' AS note, version.reason FROM version, json_each(version.links) AS link
WHERE link.value ->> 'edge' = 'replaces' AND version.reason <> '';

-- name: drop-journalled-reason
UPDATE ecc_note_audit SET
  "before" = iif("before" ->> 'archive_reason' = :reason, json_remove("before", '$.archive_reason'), "before"),
  "after"  = iif("after" ->> 'archive_reason' = :reason, json_remove("after", '$.archive_reason'), "after")
WHERE note = :id;

-- name: drop-old-originals
DELETE FROM ecc_note_original WHERE note = :id AND hash NOT IN (SELECT counted FROM ecc_note_file WHERE id = :id);

-- name: drop-arrivals
DELETE FROM ecc_note_arrival WHERE id = :id;

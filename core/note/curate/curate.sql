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
SELECT summary, detail, time FROM ecc_note WHERE id = :id
UNION
SELECT coalesce(a."after" ->> 'summary', ''), coalesce(a."after" ->> 'detail', ''), n.time
FROM ecc_note AS n JOIN ecc_note_audit AS a ON a.note = n.id WHERE n.id = :id AND a."after" IS NOT NULL;

-- name: origin
SELECT origin FROM ecc_note_origin WHERE note = :id;

-- name: twins
SELECT id FROM ecc_note WHERE summary = :summary AND id <> :id;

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

-- name: untracked
-- The notes that are new or changed since they were last tracked, with the first wording that the journal has.
SELECT n.id, n.revision,
       coalesce(first."after" ->> 'summary', n.summary) AS summary,
       iif(first.seq IS NULL, n.detail, first."after" ->> 'detail') AS detail,
       iif(o.note IS NULL AND n.revision = 1, 0,
           max(coalesce(o.changed, 0) + 1, coalesce((SELECT max(time) FROM ecc_note_audit WHERE note = n.id), 0))) AS changed
FROM ecc_note AS n
LEFT JOIN ecc_note_origin AS o ON o.note = n.id
LEFT JOIN ecc_note_audit AS first ON first.seq = (SELECT min(seq) FROM ecc_note_audit WHERE note = n.id)
WHERE NOT n.personal AND o.revision IS NOT n.revision
ORDER BY n.seq;

-- name: track
-- A note that repeats another on purpose, as after a rejection, is its own origin.
INSERT INTO ecc_note_origin (note, origin, changed, revision)
VALUES (:id, iif(EXISTS (SELECT 1 FROM ecc_note_origin WHERE origin = :origin), :id, :origin), :changed, :revision)
ON CONFLICT (note) DO UPDATE SET changed = excluded.changed, revision = excluded.revision;

-- name: tracked
SELECT note AS id, origin, changed FROM ecc_note_origin WHERE note = :id OR origin = :origin ORDER BY note = :id DESC LIMIT 1;

-- name: same-change
SELECT id, status FROM ecc_note_change WHERE id = :id
UNION ALL
SELECT id, status FROM ecc_note_change WHERE note = :note AND patch = :patch AND status = 'proposed' AND :status = 'proposed'
LIMIT 1;

-- name: reopen-changes
UPDATE ecc_note_change SET status = 'proposed' WHERE id IN (SELECT value FROM json_each(:changes));

-- name: reopen-suspects
UPDATE ecc_suspect SET verdict = '' WHERE id IN (SELECT value FROM json_each(:judged));

-- name: drop-suspects
DELETE FROM ecc_suspect WHERE verdict = '' AND id IN (SELECT value FROM json_each(:raised));

-- name: most-edited
SELECT path, edits FROM ecc_edit_count WHERE path <> '' ORDER BY edits DESC, path LIMIT +:limit;

-- name: clear-counts
DELETE FROM ecc_edit_count;

-- name: recount
INSERT INTO ecc_edit_count SELECT path, count(*) FROM ecc_event WHERE kind = 'edit' AND item <> 'staged' GROUP BY path;

-- name: last-change
SELECT coalesce(max(seq), 0) FROM ecc_note_audit;

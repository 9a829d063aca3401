-- name: most-edited
SELECT path, edits FROM ecc_edit_count WHERE path <> '' ORDER BY edits DESC, path LIMIT +:limit;

-- name: most-edited-by-user
SELECT path, count(*) AS edits FROM ecc_event INDEXED BY ecc_event_session
WHERE session IN (SELECT id FROM ecc_session WHERE iif(worktree GLOB 'user:*', substr(worktree, 6), '') = :user)
  AND kind = 'edit' AND item <> 'staged' AND path <> ''
GROUP BY path ORDER BY edits DESC, path LIMIT +:limit;

-- name: clear-counts
DELETE FROM ecc_edit_count;

-- name: recount
INSERT INTO ecc_edit_count SELECT path, count(*) FROM ecc_event WHERE kind = 'edit' AND item <> 'staged' GROUP BY path;

-- name: last-change
SELECT coalesce(max(seq), 0) FROM ecc_note_audit;

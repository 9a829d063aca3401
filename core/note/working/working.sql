-- name: most-edited
SELECT path, count(*) AS edits FROM (
  SELECT path FROM ecc_event INDEXED BY ecc_event_edit WHERE kind = 'edit' AND item <> 'staged' ORDER BY seq DESC LIMIT +:window
) WHERE path <> '' GROUP BY path ORDER BY edits DESC, path LIMIT +:limit;

-- name: last-changes
SELECT (SELECT max(seq) FROM ecc_note_audit) AS change,
       (SELECT seq FROM ecc_event INDEXED BY ecc_event_edit WHERE kind = 'edit' ORDER BY seq DESC LIMIT 1) AS edit;

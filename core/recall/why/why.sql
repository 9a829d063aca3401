-- name: edits
SELECT * FROM ecc_event INDEXED BY ecc_event_edit
WHERE kind = 'edit' AND item <> 'staged' AND path = :path AND session <> '' AND coalesce(exit, 0) = 0 AND time <= :until
ORDER BY time DESC, seq DESC LIMIT :limit;

-- name: first-edits
-- Each session's first edit of the file, in the order of their last.
SELECT e.* FROM (
  SELECT min(seq) AS first, max(time) AS last FROM ecc_event INDEXED BY ecc_event_edit
  WHERE kind = 'edit' AND item <> 'staged' AND path = :path AND session <> '' AND coalesce(exit, 0) = 0 GROUP BY session
) CROSS JOIN ecc_event AS e ON e.seq = first ORDER BY last, first;

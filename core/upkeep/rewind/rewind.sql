-- name: unfounded
SELECT n.id FROM ecc_note AS n
WHERE n.status = 'proposed' AND NOT n.filed AND json_array_length(n.events) > 0
  AND NOT EXISTS (SELECT 1 FROM json_each(n.events) WHERE value NOT IN (SELECT value FROM json_each(:events)));

-- name: unfounded
-- A proposal also cites the reply that its prompt answered, which is no ground for it alone.
SELECT n.id FROM ecc_note AS n
WHERE n.status = 'proposed' AND NOT n.filed
  AND EXISTS (SELECT 1 FROM json_each(n.events) WHERE value IN (SELECT value FROM json_each(:events)))
  AND NOT EXISTS (
    SELECT 1 FROM json_each(n.events) AS cited JOIN ecc_event AS e ON e.id = cited.value
    WHERE e.kind <> 'reply' AND e.status IS NOT 'cancelled');

-- name: written
-- Those of the notes that the session has written or changed in its current context window.
SELECT DISTINCT note FROM ecc_note_audit
WHERE note IN (SELECT value FROM json_each(:ids)) AND session = :session AND session <> ''
  AND time >= coalesce((SELECT e.time FROM ecc_session s JOIN ecc_event e ON e.seq = s.fresh_seq WHERE s.id = :session), 0)

-- name: window-start
SELECT e.time FROM ecc_session s JOIN ecc_event e ON e.seq = s.fresh_seq WHERE s.id = :session

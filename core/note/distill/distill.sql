-- name: said
SELECT seq FROM ecc_event
WHERE seq > :after AND kind IN ('prompt', 'answer', 'reply') AND mode = '' ORDER BY seq LIMIT +:limit;

-- name: sessions-left
SELECT count(DISTINCT session) FROM ecc_event INDEXED BY ecc_event_typed
WHERE kind = 'prompt' AND mode = '' AND length(text) <= 700 AND seq > :after;

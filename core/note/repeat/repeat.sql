-- name: typed
-- Goes before each query that reads from typed: the latest short prompts of a person's own conversations.
-- The index holds them side by side, so reading all of them is quick.
WITH typed AS (
  SELECT seq, session, text FROM ecc_event INDEXED BY ecc_event_typed
  WHERE kind = 'prompt' AND mode = '' AND length(text) <= 700 ORDER BY seq DESC LIMIT 2000)

-- name: after
SELECT * FROM typed WHERE seq > :seq ORDER BY seq LIMIT +:limit;

-- name: holding
SELECT * FROM typed WHERE text LIKE '%' || :first || '%' AND text LIKE '%' || :second || '%'
  AND (:user IS NULL OR EXISTS (
    SELECT 1 FROM ecc_session WHERE id = session AND iif(worktree GLOB 'user:*', substr(worktree, 6), '') = :user))
ORDER BY seq;

-- One session's messages in the shape that `opencode export` gives them.
-- A damaged message has no info. Ids sort by time, but wrap every two years.
SELECT
  iif(json_valid(message.data), json_set(message.data, '$.id', message.id), '') AS info,
  (SELECT json_group_array(json_set(part.data, '$.id', part.id) ORDER BY part.id)
   FROM part
   WHERE part.message_id = message.id AND json_valid(part.data)) AS parts
FROM message
WHERE message.session_id = ?
ORDER BY iif(json_valid(message.data), message.data ->> '$.time.created', 0), message.id

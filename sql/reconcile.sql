-- name: summary
SELECT (SELECT count(*) FROM ecc_event) + (SELECT count(*) FROM ecc_note_audit),
       coalesce((SELECT seq || ' ' || id || ' ' || time FROM ecc_event ORDER BY seq LIMIT 1), ''),
       coalesce((SELECT note || ' ' || time FROM ecc_note_audit ORDER BY seq LIMIT 1), '');

-- name: forgotten
SELECT json_group_object(id, time) FROM ecc_forgotten;

-- name: keep-forgotten
INSERT OR IGNORE INTO ecc_forgotten (id, time) SELECT key, value FROM json_each(?1);

-- name: events
-- An event without a key gets its id for one, so that it is stored only once.
SELECT coalesce(max(seq), 0), json_group_array(json_object(
  'id', id, 'key', coalesce(key, id), 'kind', kind, 'text', text, 'session', session, 'assistant', assistant, 'time', time,
  'path', path, 'exit', exit, 'output', output, 'item', item, 'status', status, 'branch', branch, 'dir', dir, 'mode', mode))
FROM (SELECT * FROM ecc_events WHERE seq > ?1 ORDER BY seq LIMIT ?2);

-- name: missing-events
SELECT json_group_array(json_remove(given.value, '$.id'))
FROM json_each(?1) AS given
WHERE NOT EXISTS (SELECT 1 FROM ecc_event WHERE id = given.value ->> 'id')
  AND NOT EXISTS (SELECT 1 FROM ecc_forgotten WHERE id = given.value ->> 'id');

-- name: missing-notes
SELECT json_object('format', ?1 ->> 'format', 'notes', json_group_array(json(given.value)))
FROM json_each(?1, '$.notes') AS given
WHERE given.value ->> 'status' IN ('proposed', 'rejected')
  AND NOT EXISTS (SELECT 1 FROM ecc_note WHERE id = given.value ->> 'id');

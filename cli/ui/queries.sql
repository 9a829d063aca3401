-- Everything the page can do. Each statement selects one JSON value, and ends at the first line that ends in a semicolon.
-- :in is the page's JSON, :root the checkout, and :person the options that make a reading function show a person's view.

-- name: status
SELECT json_set(ecc_status(), '$.root', :root);

-- name: sync
SELECT ecc_sync(json_object('root', :root, 'quick', 1));

-- name: review
SELECT ecc_review(json_patch(:in, :person));

-- name: note
SELECT ecc_get(:in ->> 'id', :person);

-- name: history
SELECT json_object(
  'timeline', json(ecc_timeline(:in ->> 'id', :person)),
  'audit', json(ecc_audit(json_patch(:in, :person))));

-- name: search
-- Recall matches whole words. While one is half typed, notes whose summary holds the letters stand in.
WITH recalled AS MATERIALIZED (SELECT ecc_recall(:in ->> 'query', json_patch(:in -> 'options', :person)) AS result)
SELECT iif(result ->> 'verdict' <> 'none', result, coalesce((
  SELECT json_set(result, '$.hits', ecc_list(json_set(json_patch(:in -> 'options', :person), '$.id', json(ids))) -> 'items')
  FROM (SELECT json_group_array(id) AS ids FROM (
    SELECT id FROM ecc_notes
    WHERE instr(lower(summary), lower(:in ->> 'query')) AND iif(:in ->> '$.options.status' IS NULL, status IN ('proposed', 'approved'), TRUE)
    LIMIT 50))
  WHERE ids <> '[]'), result))
FROM recalled;

-- name: list
SELECT ecc_list(json_patch(:in, :person));

-- name: assistants
SELECT json_group_array(assistant) FROM (SELECT DISTINCT assistant FROM ecc_sessions WHERE assistant IS NOT NULL ORDER BY 1);

-- name: events
-- Takes ecc_list's options, and keeps apart the text and output that it joins.
SELECT json_group_array(json(event)) FROM (
  SELECT json_object('id', e.id, 'kind', e.kind, 'text', e.text, 'output', e.output, 'path', e.path, 'exit', e.exit,
                     'status', e.status, 'time', i.value ->> 'time', 'assistant', e.assistant, 'session', e.session) AS event
  FROM json_each(ecc_list(json_patch(json_set(:in, '$.scope', 'events', '$.detail', 'compact'), :person)), '$.items') i
  CROSS JOIN ecc_events e ON e.id = i.value ->> 'id'
  ORDER BY i.key);

-- name: edits
-- The latest edits that assistants made to some files.
SELECT json_group_array(json_object('id', id, 'kind', kind, 'text', text, 'path', path, 'time', time, 'assistant', assistant, 'session', session))
FROM (
  SELECT * FROM ecc_events
  WHERE kind = 'edit' AND path IN (SELECT value FROM json_each(:in, '$.paths')) AND unixepoch(time) >= unixepoch(:in ->> 'after')
  ORDER BY seq DESC LIMIT 5);

-- name: sessions
SELECT json_group_array(json_object(
  'id', id, 'assistant', assistant, 'worktree', worktree, 'started', started, 'updated', updated, 'events', events,
  'opening', ecc_list(json_object('session', id, 'kind', 'prompt', 'order', 'chronological', 'k', 1, 'detail', 'compact')) ->> '$.items[0].text'))
FROM (SELECT * FROM ecc_sessions ORDER BY updated DESC, id LIMIT :in ->> 'limit');

-- name: handoff
-- tier1 starts no model, and keeps the wording that one has already given.
SELECT ecc_synthesize(:in ->> 'id', json_object('tier', 'tier1', 'root', :root));

-- name: brief
-- The reader is an assistant here, so that approval: strict shows its effect.
SELECT json_quote(ecc_brief(json_object('detail', :in ->> 'detail', 'root', :root)));

-- name: graph
-- The nodes around the start and around each opened one, and every edge among them.
WITH found AS MATERIALIZED (
  SELECT value AS node FROM json_each(ecc_graph_bfs(:in ->> 'start', 1, json_set(:person, '$.k', :in ->> 'k')))
  UNION ALL
  SELECT node.value FROM json_each(:in, '$.opened') opened,
    json_each(ecc_graph_bfs(opened.key, 1, json_set(:person, '$.k', opened.value))) node
), ids AS MATERIALIZED (SELECT DISTINCT node ->> 'id' AS id FROM found),
lines AS (
  SELECT source, edge, target FROM ecc_edges WHERE source IN ids AND +target IN ids
  UNION -- The view lacks the edges of personal notes.
  SELECT node ->> iif(node ->> 'direction' = 'out', 'parent', 'id'), node ->> 'edge', node ->> iif(node ->> 'direction' = 'out', 'id', 'parent')
  FROM found WHERE node ->> 'edge' IS NOT NULL
)
SELECT json_object(
  'nodes', json((SELECT json_group_array(json(iif(s.id IS NULL, node,
              json_set(node, '$.label', coalesce(s.assistant, 'session') || ', ' || substr(s.started, 1, 10)))))
            FROM found LEFT JOIN ecc_sessions s ON node ->> 'type' = 'session' AND s.id = substr(node ->> 'id', length('session:') + 1))),
  'edges', json((SELECT json_group_array(json_object('source', source, 'edge', edge, 'target', target)) FROM lines)));

-- name: approve
SELECT ecc_approve(:in ->> 'id', json_set(json_remove(:in, '$.id'), '$.root', :root));

-- name: reject
SELECT ecc_reject(:in ->> 'id', :in ->> 'reason', json_object('if_revision', :in ->> 'if_revision', 'root', :root));

-- name: update
SELECT json_quote(ecc_update(:in ->> 'id', :in -> 'changes', json_object('if_revision', :in ->> 'if_revision', 'root', :root)));

-- name: judge
-- A verdict on an approved note comes back as a proposal, which the same person has just decided.
WITH judged AS MATERIALIZED (
  SELECT ecc_judge(:in ->> 'id', :in ->> 'verdict', json_object('if_revision', :in ->> 'if_revision', 'root', :root)) AS id
)
SELECT ecc_approve(id, json_object('root', :root)) FROM judged WHERE id <> :in ->> 'newer';

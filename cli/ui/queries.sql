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
    WHERE summary GLOB :in ->> 'pattern' AND iif(:in ->> '$.options.status' IS NULL, status IN ('proposed', 'approved'), TRUE)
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

-- name: extent
-- How many events of some kinds a session has, about how many of them come before the one sought, and which is the last.
WITH listed AS MATERIALIZED (
  SELECT id, time, seq FROM ecc_events
  WHERE session = :in ->> 'session'
    AND iif(:in -> 'kinds' = '[]', kind NOT IN ('start', 'compact', 'stop', 'end'), kind IN (SELECT value FROM json_each(:in, '$.kinds')))
)
SELECT json_object(
  'total', (SELECT count(*) FROM listed),
  'before', (SELECT count(*) FROM listed WHERE (time, seq) < (SELECT time, seq FROM ecc_events WHERE id = :in ->> 'at')),
  'last', (SELECT id FROM listed ORDER BY time DESC, seq DESC));

-- name: edits
-- The latest edits that assistants made to some of a note's files, since the note was written or confirmed for them.
WITH held (since) AS MATERIALIZED (
  SELECT coalesce(max(value ->> 'time'), :in ->> 'written')
  FROM json_each(ecc_audit(json_set(:person, '$.id', :in ->> 'id', '$.k', 10000)))
  WHERE value ->> 'action' = 'confirm'
    OR (value ->> 'action' IN ('approve', 'update') AND value -> '$.before.refs' IS NOT value -> '$.after.refs')
)
SELECT json_object('since', since, 'events', json((
  SELECT json_group_array(json_object('id', id, 'kind', kind, 'text', text, 'path', path, 'time', time, 'assistant', assistant, 'session', session))
  FROM (
    SELECT * FROM ecc_events
    WHERE kind = 'edit' AND path IN (SELECT value FROM json_each(:in, '$.paths')) AND unixepoch(time) >= unixepoch(since)
    ORDER BY seq DESC LIMIT 5))))
FROM held;

-- name: changed
-- The files that assistants edited last.
SELECT json_group_array(path) FROM (
  SELECT DISTINCT path FROM ecc_list(json_object('kind', 'edit', 'k', 200, 'detail', 'compact')) WHERE path IS NOT NULL LIMIT :in ->> 'k');

-- name: why
SELECT json_quote(ecc_why(:in ->> 'path', :person));

-- name: branches
-- Those on which a session last worked, which is what a list of sessions is filtered by.
SELECT json_group_array(branch) FROM (
  SELECT DISTINCT branch FROM (SELECT branch, max(seq) FROM ecc_events WHERE branch IS NOT NULL GROUP BY session) ORDER BY 1);

-- name: sessions
-- Takes ecc_list's options. The spells let the page file a session under each of the person's own days.
WITH listed AS MATERIALIZED (
  SELECT key, value, value ->> 'id' AS id FROM json_each(ecc_list(json_patch(json_set(:in, '$.scope', 'sessions'), :person)), '$.items')
), spell AS MATERIALIZED (
  SELECT session, id, min(time) AS time FROM ecc_events
  WHERE session IN (SELECT id FROM listed) AND kind NOT IN ('start', 'compact', 'stop', 'end')
  GROUP BY session, unixepoch(time) / 900
)
SELECT json_group_array(json_set(value, '$.spells', json((
  SELECT json_group_array(json_object('event', spell.id, 'time', spell.time)) FROM spell WHERE session = listed.id))))
FROM listed;

-- name: handoff
-- tier1 starts no model, and keeps the wording that one has already given.
SELECT ecc_synthesize(:in ->> 'id', json_object('tier', 'tier1', 'root', :root));

-- name: brief
-- Takes ecc_brief's options. The reader is an assistant here, so that approval: strict shows its effect.
SELECT json_quote(ecc_brief(json_set(json_remove(:in, '$.tick'), '$.root', :root)));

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
  'nodes', json((SELECT json_group_array(json(node)) FROM found)),
  'edges', json((SELECT json_group_array(json_object('source', source, 'edge', edge, 'target', target)) FROM lines)));

-- name: approve
SELECT ecc_approve(:in ->> 'id', json_set(json_remove(:in, '$.id'), '$.root', :root));

-- name: reject
SELECT ecc_reject(:in ->> 'id', :in ->> 'reason', json_object('if_revisions', :in -> 'if_revisions', 'root', :root));

-- name: update
SELECT json_quote(ecc_update(:in ->> 'id', :in -> 'changes', json_object('if_revision', :in ->> 'if_revision', 'root', :root)));

-- name: judge
SELECT json_quote(ecc_judge(:in ->> 'id', :in ->> 'verdict', json_object('approve', 1, 'if_revisions', :in -> 'if_revisions', 'root', :root)));

-- name: undo
SELECT ecc_undo(:in ->> 'id', json_object('root', :root));

-- A fixture records these with their answers. They name their columns, since a later build may add more.
SELECT id, kind, text, session, assistant, time, key, path, exit, output, item, status FROM ecc_events ORDER BY seq;
SELECT id, assistant, started, updated, events FROM ecc_sessions ORDER BY id;
SELECT id, type, summary, detail, status, tags, refs, links, reason, archive_reason, assistant, time FROM ecc_notes ORDER BY id;
SELECT source, edge, target FROM ecc_edges ORDER BY 1, 2, 3;
SELECT note, action, assistant, time FROM ecc_audit ORDER BY seq;
SELECT ecc_verify() ->> 'ok', ecc_review() ->> '$.proposals[0].id', ecc_review() ->> '$.suspects[0].id';
SELECT id FROM ecc_recall('retry webhook', '{"k": 1, "during_version": "1.0"}');
SELECT id FROM ecc_recall('缓存 cafe', '{"k": 1}');
SELECT summary, status FROM ecc_timeline(ecc_recall('yarn') ->> '$.hits[0].id');
SELECT h ->> 'task', h ->> '$.decisions[0].text', h ->> '$.next_steps' LIKE '%Sign the payloads%', json_array_length(h, '$.errors')
  FROM (SELECT ecc_synthesize('one', '{"tier": "tier1"}') AS h LIMIT 1);
SELECT ecc_capture('{"kind": "message", "session": "one", "key": "erased", "text": "Forget this"}');
SELECT ecc_capture('{"kind": "prompt", "session": "one", "key": "p1", "text": "The same event"}');

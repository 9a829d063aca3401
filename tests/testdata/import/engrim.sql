CREATE TABLE memories (id INTEGER PRIMARY KEY, ts, project, type, summary, status, tags, origin_agent);
INSERT INTO memories VALUES
  (1, '2025-03-01T12:00:01+02:00', '/src/shop', 'decision', 'Use pnpm', 'active', '["build"]', 'cursor'),
  (2, '2025-03-01T12:00:02+02:00', '/src/shop', 'user', 'Answer briefly', 'active', NULL, NULL),
  (3, '2025-03-01T12:00:03+02:00', '/src/shop', 'decision', 'Use yarn', 'superseded', '[]', NULL),
  (4, '2025-03-01T12:00:04+02:00', '/src/blog', 'fact', 'Another project', 'active', '[]', NULL),
  (5, '2025-03-01T12:00:05+02:00', '__global__', 'user', 'Every project', 'active', '[]', NULL);
CREATE TABLE log (id INTEGER PRIMARY KEY, ts, project, session, role, content);
INSERT INTO log VALUES (1, '2025-03-01T12:00:04+02:00', '/src/shop', 's', 'user', '<system-reminder>x</system-reminder>Why pnpm?');

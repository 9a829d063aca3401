CREATE TABLE session_meta (session_id, project_dir);
INSERT INTO session_meta VALUES ('s', '/src/shop'), ('t', '/src/blog');
CREATE TABLE session_events (id INTEGER PRIMARY KEY, session_id, type, category, data, source_assistant, created_at);
CREATE TABLE session_events_archive AS SELECT * FROM session_events;
INSERT INTO session_events_archive VALUES (1, 's', 'user_prompt', 'prompt', 'Add a cart', 'unknown', '2025-03-01 10:00:01');
INSERT INTO session_events VALUES
  (1, 's', 'decision', 'decision', 'use fetch instead of axios', 'gemini', '2025-03-01 10:00:02'),
  (2, 's', 'file_edit', 'file', '/src/shop/src/cart.js', 'claude', '2025-03-01 10:00:03'),
  (3, 's', 'git', 'git', 'commit', 'unknown', '2025-03-01 10:00:04'),
  (4, 's', 'file_read', 'file', '/src/shop/.env', 'claude', '2025-03-01 10:00:05'),
  (5, 't', 'user_prompt', 'prompt', 'Another project', 'claude', '2025-03-01 10:00:06');

CREATE TABLE sdk_sessions (id INTEGER PRIMARY KEY, content_session_id, memory_session_id, project, platform_source);
INSERT INTO sdk_sessions VALUES (1, 'c', 'm', 'shop', 'claude'), (2, 'd', 'n', 'blog', 'claude');
CREATE TABLE user_prompts (id INTEGER PRIMARY KEY, content_session_id, prompt_text, created_at);
INSERT INTO user_prompts VALUES (1, 'c', 'Add a cart', '2025-03-01T10:00:01.250Z'), (2, 'd', 'Another project', '2025-03-01T10:00:01Z');
CREATE TABLE observations (id INTEGER PRIMARY KEY, memory_session_id, project, type, title, facts, concepts, created_at);
INSERT INTO observations VALUES
  (1, 'm', 'shop', 'decision', 'Use pnpm', '[]', '[]', '2025-03-01T10:00:02.250Z'),
  (2, 'm', 'shop', 'discovery', 'The cache outlives tests', '[]', '["gotcha"]', '2025-03-01T10:00:03Z'),
  (3, 'm', 'shop', 'feature', 'Added a cart', '["It sums cents"]', '[]', '2025-03-01T10:00:04Z'),
  (4, 'm', 'shop', 'sensitive', 'Not to be kept', '[]', '[]', '2025-03-01T10:00:04Z');
CREATE TABLE session_summaries (id INTEGER PRIMARY KEY, memory_session_id, project, request, next_steps, created_at);
INSERT INTO session_summaries VALUES (1, 'm', 'shop', 'A cart', 'Tax', '2025-03-01T10:00:05Z');

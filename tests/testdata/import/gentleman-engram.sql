CREATE TABLE sessions (id, project, summary, started_at);
INSERT INTO sessions VALUES ('s', 'shop', NULL, '2025-03-01 10:00:00'), ('t', 'blog', 'Another project', '2025-03-01 10:00:00');
CREATE TABLE observations (id INTEGER PRIMARY KEY, sync_id, session_id, type, title, content, project, scope, created_at, deleted_at);
INSERT INTO observations VALUES
  (1, 'a', 's', 'architecture', 'Use pnpm', 'It is faster.', 'shop', 'project', '2025-03-01 10:00:01', NULL),
  (2, 'b', 's', 'any word', 'Ports start at 4000', '', NULL, 'project', '2025-03-01 10:00:02', NULL),
  (3, 'c', 's', 'decision', 'Use yarn', '', 'shop', 'project', '2025-03-01 10:00:03', NULL),
  (4, 'd', 's', 'manual', 'I like tabs', '', 'shop', 'personal', '2025-03-01 10:00:04', NULL),
  (5, 'e', 's', 'decision', 'Deleted', '', 'shop', 'project', '2025-03-01 10:00:04', '2025-03-02 10:00:00');
CREATE TABLE memory_relations (source_id, target_id, relation, judgment_status);
INSERT INTO memory_relations VALUES ('a', 'c', 'supersedes', 'judged'), ('c', 'a', 'supersedes', 'pending');
CREATE TABLE user_prompts (id INTEGER PRIMARY KEY, session_id, content, project, created_at);
INSERT INTO user_prompts VALUES (1, 's', 'Add a cart', 'shop', '2025-03-01 10:00:05');

-- Puts some of everything in a new project, to be recorded as a fixture.
SELECT ecc_capture('[
  {"kind": "start", "session": "one", "assistant": "codex", "time": "2026-03-01T09:00:00Z", "text": "startup"},
  {"kind": "prompt", "session": "one", "key": "p1", "time": "2026-03-01T09:01:00Z", "text": "Move billing to webhooks. Never edit billing/v1.go."},
  {"kind": "command", "session": "one", "time": "2026-03-01T09:02:00Z", "text": "go vet ./...", "exit": 1, "output": "hook.go:3:2: undefined: send"},
  {"kind": "edit", "session": "one", "time": "2026-03-01T09:03:00Z", "path": "billing/hook.go", "text": "func retryWebhook()"},
  {"kind": "command", "session": "one", "time": "2026-03-01T09:04:00Z", "text": "go vet ./...", "exit": 0},
  {"kind": "todo", "session": "one", "time": "2026-03-01T09:05:00Z", "item": "1", "status": "pending", "text": "Sign the payloads"},
  {"kind": "command", "session": "one", "time": "2026-03-01T09:06:00Z", "text": "go test ./...", "exit": 1, "output": "--- FAIL: TestRetry\nFAIL"},
  {"kind": "message", "time": "2026-03-01T09:07:00Z", "text": "修改了缓存策略 in the Café"}
]');
SELECT ecc_forget(ecc_capture('{"kind": "message", "session": "one", "key": "erased", "text": "Forget this"}'));
SELECT ecc_synthesize('one', '{"tier": "tier1"}');
SELECT ecc_set_version('1.0', '{"time": "2026-02-01T00:00:00Z"}');

SELECT ecc_approve(ecc_remember('decision', 'Install with yarn', '{"tags": ["build"], "detail": "npm took minutes."}') ->> 'id');
SELECT ecc_approve(ecc_remember('decision', 'Install with pnpm',
  json_object('reason', 'One store for all projects', 'replaces', ecc_recall('yarn') ->> '$.hits[0].id')) ->> 'id');
SELECT ecc_update(ecc_recall('pnpm') ->> '$.hits[0].id', '{"detail": "This change waits for a person."}');
SELECT ecc_remember('caution', 'The exporter listens on port 9464', '{"refs": ["billing/hook.go"], "assistant": "codex"}');
SELECT ecc_remember('caution', 'The exporter listens on port 9100', '{"assistant": "gemini-cli"}');
SELECT ecc_reject(ecc_remember('rule', 'Skip the slow tests') ->> 'id', 'They find the most bugs');

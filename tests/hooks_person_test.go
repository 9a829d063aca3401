package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// A hookSession sends one session's payloads, and keeps the transcript that they name.
type hookSession struct {
	memory
	assistant, transcript string
}

func newHookSession(t *testing.T, assistant string) hookSession {
	t.Helper()
	return hookSession{newMemory(t), assistant, filepath.Join(t.TempDir(), "transcript.jsonl")}
}

// send runs a hook in a folder of the project.
func (s hookSession) send(event, folder, fields string) {
	s.t.Helper()
	s.sendHook(s.assistant, event, fmt.Sprintf(`{"session_id":"s","cwd":%q,"transcript_path":%q,%s}`, s.Path(folder), s.transcript, fields))
}

// log adds text to the transcript.
func (s hookSession) log(text string) {
	s.t.Helper()
	before, _ := os.ReadFile(s.transcript) // There is none at first.
	if err := os.WriteFile(s.transcript, append(before, text...), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

func codexRecord(kind, payload string) string {
	return `{"timestamp":"2026-01-01T00:00:00Z","type":"` + kind + `","payload":{` + payload + "}}\n"
}

func TestHookRecordsTheBranchAndWhereACommandStarted(t *testing.T) {
	s := newHookSession(t, "claude-code")
	for _, folder := range []string{"api", ".git"} {
		if err := os.MkdirAll(s.Path(folder), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, step := range []struct{ head, endedIn, command string }{
		{"ref: refs/heads/main", ".", "ls"},
		{"ref: refs/heads/paging", "api", "cd api && make"},
		{"ref: refs/heads/paging", "api", "make"},
		{"0123456789abcdef0123456789abcdef01234567", ".", "make; cd .."},
	} {
		if err := os.WriteFile(s.Path(".git/HEAD"), []byte(step.head+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		s.send("PostToolUse", step.endedIn, `"tool_name":"Bash","tool_input":{"command":"`+step.command+`"}`)
	}
	s.expect("main:,paging:,paging:api,:api", "SELECT group_concat(format('%s:%s', branch, dir) ORDER BY seq) FROM ecc_events")
}

func TestHookTakesOnlyAPersonsWordsAsPrompts(t *testing.T) {
	const stored = "SELECT coalesce(group_concat(concat_ws(' ', kind, mode)), '') FROM ecc_events"
	for _, c := range []struct{ assistant, source, fields, want string }{
		{"claude-code", "", `"source":"user"`, "prompt"},
		{"claude-code", "", `"source":"loop_wakeup"`, "message"},
		{"codex", `"cli"`, `"turn_id":"1"`, "prompt"},
		{"codex", `"cli"`, `"agent_id":"child"`, "message"},
		{"codex", `"exec"`, `"turn_id":"1"`, "prompt headless"},
		{"codex", `{"subagent":"review"}`, `"turn_id":"1"`, "message review"},
		{"codex", `{"subagent":{"other":"guardian"}}`, `"turn_id":"1"`, ""},
	} {
		t.Run(c.assistant+" "+c.want, func(t *testing.T) {
			s := newHookSession(t, c.assistant)
			if c.source != "" {
				s.log(codexRecord("session_meta", `"id":"s","source":`+c.source))
			}
			s.send("UserPromptSubmit", ".", `"prompt":"Never restart the server",`+c.fields)
			s.expect(c.want, stored)
		})
	}
}

func TestHookAndImportAgreeOnACodexPlan(t *testing.T) {
	s := newHookSession(t, "codex")
	s.log(codexRecord("session_meta", `"id":"s"`) + codexRecord("event_msg", `"type":"item_completed","item":{"type":"Plan","text":"# Paging\n"}`))
	s.log(codexRecord("event_msg", `"type":"task_started","turn_id":"2"`))
	s.send("UserPromptSubmit", ".", `"turn_id":"2","prompt":"Implement the plan."`)
	const approved = "SELECT group_concat(kind || ' ' || text) FROM ecc_events WHERE kind <> 'reply'"
	s.expect("plan # Paging", approved)
	s.log(codexRecord("event_msg", `"type":"user_message","message":"Implement the plan."`))
	s.importFrom("transcript", s.transcript)
	s.expect("plan # Paging", approved)
}

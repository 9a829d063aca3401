package tests

import (
	"fmt"
	"os"
	"testing"
)

const hookStory = `SELECT group_concat(concat_ws(' ', kind, coalesce(path, text), nullif(exit, 0)), ', ' ORDER BY seq)
	FROM ecc_events WHERE kind NOT IN ('start', 'compact', 'stop', 'end')`

func claudeRecord(kind, turn, content string) string {
	return fmt.Sprintf(`{"type":%q,"sessionId":"s","promptId":%q,"timestamp":"2026-01-01T00:00:00Z","message":{"content":%s}}`+"\n", kind, turn, content)
}

func claudeCall(id, tool, input string) string {
	return claudeRecord("assistant", "", fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":%s}]`, id, tool, input))
}

func claudeFailure(turn, id, output string) string {
	return claudeRecord("user", turn, fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"is_error":true,"content":%q}]`, id, output))
}

// expectWithImport requires the story before an import of the transcript, and after it.
func (s hookSession) expectWithImport(story string) {
	s.t.Helper()
	s.expect(story, hookStory)
	s.importFrom("transcript", s.transcript)
	s.expect(story, hookStory)
	if log := s.hookFailures(); log != "" {
		s.t.Errorf("failures were logged:\n%s", log)
	}
}

func TestHookStoresWhatOnlyTheTranscriptHas(t *testing.T) {
	// Older versions give their hooks no id for the turn.
	for name, turnField := range map[string]string{"named": "prompt_id", "unnamed": "other"} {
		t.Run(name, func(t *testing.T) {
			s := newHookSession(t, "claude-code")
			send := func(event, turn, fields string) { s.send(event, ".", fmt.Sprintf(`%q:%q,%s`, turnField, turn, fields)) }
			send("UserPromptSubmit", "1", `"prompt":"Add paging"`)
			s.log(claudeRecord("user", "1", `"Add paging"`) + claudeRecord("assistant", "", `"Testing first."`) + claudeCall("a", "Bash", `{"command":"make"}`))
			send("PostToolUseFailure", "1", `"tool_use_id":"a","tool_name":"Bash","tool_input":{"command":"make"},"error":"Exit code 2\nboom"`)
			s.log(claudeFailure("1", "a", "Exit code 2\nboom") + claudeCall("b", "Bash", `{"command":"npm i"}`))
			s.log(claudeFailure("1", "b", "The user doesn't want to proceed. To tell you how to proceed, the user said:\nUse pnpm"))
			s.log(claudeRecord("assistant", "", `"The lock file is stale."`)) // The person interrupts here, so no Stop follows.

			send("UserPromptSubmit", "2", `"prompt":"Go on"`)
			s.log(claudeRecord("user", "2", `"Go on"`) + claudeRecord("assistant", "", `"Nearly."`))
			send("Stop", "2", `"last_assistant_message":"Done."`)
			s.log(claudeRecord("assistant", "", `"Done."`))
			send("SessionEnd", "2", `"reason":"other"`)

			s.expect("2026-01-01T00:00:00Z", "SELECT time FROM ecc_events WHERE text = 'Testing first.'")
			s.expectWithImport("prompt Add paging, reply Testing first., command make 2, prompt Use pnpm, " +
				"reply The lock file is stale., prompt Go on, reply Nearly., reply Done.")
			if left, err := os.ReadDir(s.Path(".engram-cc/bookmarks")); err != nil || len(left) > 0 {
				t.Errorf("the session left %v (%v)", left, err)
			}
		})
	}
}

func TestHookLeavesEarlierTurnsToAnImport(t *testing.T) {
	s := newHookSession(t, "claude-code")
	s.log(claudeRecord("user", "1", `"yes"`) + claudeRecord("assistant", "", `"Before ecc."`))
	s.send("SessionStart", ".", `"source":"resume"`)
	s.send("UserPromptSubmit", ".", `"prompt_id":"2","prompt":"yes"`)
	s.log(claudeRecord("user", "2", `"yes"`) + claudeRecord("assistant", "", `"Looking."`))
	s.send("PreCompact", ".", `"trigger":"auto"`)
	s.expect("prompt yes, reply Looking.", hookStory)
}

func TestHookFindsAPlanThatNoPromptHookSaw(t *testing.T) {
	s := newHookSession(t, "claude-code")
	s.send("SessionStart", ".", `"source":"clear"`)
	s.log(claudeRecord("user", "1", `"Implement the following plan:\n\n# Paging"`) + claudeRecord("assistant", "", `"Done."`))
	s.send("Stop", ".", `"prompt_id":"1","last_assistant_message":"Done."`)
	s.expectWithImport("plan # Paging, reply Done.")
}

func TestCodexCommandWhoseExitCodeComesLateIsStoredOnce(t *testing.T) {
	s := newHookSession(t, "codex")
	s.log(codexRecord("session_meta", `"id":"s"`) + codexRecord("event_msg", `"type":"task_started","turn_id":"1"`))
	s.send("UserPromptSubmit", ".", `"turn_id":"1","prompt":"Build it"`)
	s.log(codexRecord("event_msg", `"type":"user_message","message":"Build it"`) + codexRecord("event_msg", `"type":"agent_message","message":"Building."`))
	s.log(codexRecord("response_item", `"type":"function_call","name":"exec_command","call_id":"a","arguments":{"cmd":"make"}`))
	s.send("PostToolUse", ".", `"turn_id":"1","tool_use_id":"a","tool_name":"Bash","tool_input":{"command":"make"},"tool_response":"boom"`)
	s.log(codexRecord("response_item", `"type":"function_call_output","call_id":"a","output":"Process exited with code 2\nOutput:\nboom"`))
	s.log(codexRecord("event_msg", `"type":"agent_message","message":"It fails."`))
	s.send("Stop", ".", `"turn_id":"1","last_assistant_message":"It fails."`)
	s.expectWithImport("prompt Build it, reply Building., command make 2, reply It fails.")
}

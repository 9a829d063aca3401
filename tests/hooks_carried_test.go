package tests

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func requireTold(t *testing.T, told string, wanted, unwanted []string) {
	t.Helper()
	for _, words := range wanted {
		if !strings.Contains(told, words) {
			t.Errorf("%q is missing from\n%s", words, told)
		}
	}
	for _, words := range unwanted {
		if strings.Contains(told, words) {
			t.Errorf("%q is in\n%s", words, told)
		}
	}
}

func TestAStartReadsTheEndOfASessionThatWasLeftOpen(t *testing.T) {
	s := newHookSession(t, "codex")
	s.log(liveClock().codexRecord("session_meta", `"id":"s"`))
	s.send("UserPromptSubmit", ".", `"turn_id":"1","prompt":"`+firstPrompt+`"`)
	c := liveClock()
	s.log(c.codexTurn("1", firstPrompt) + c.codexRecord("event_msg", `"type":"agent_message","message":"The cursor must include the id."`))
	s.log(c.codexRecord("event_msg", `"type":"task_complete","error":{"codex_error_info":"usage_limit_exceeded"}`))

	told := s.sendHook("claude-code", "SessionStart", fmt.Sprintf(`{"session_id":"next","cwd":%q}`, s.Root))
	requireTold(t, told, []string{"A usage limit ended the last turn", "The cursor must include the id."}, nil)
	s.expect("in_progress", "SELECT ecc_synthesize('s') ->> 'status'")

	s.send("UserPromptSubmit", ".", `"turn_id":"2","prompt":"go on"`)
	s.expect("prompt "+firstPrompt+", reply Done., reply The cursor must include the id., prompt go on", hookStory)
	requireTold(t, s.text(`SELECT ecc_brief('{"session":"s"}')`), nil, []string{"usage limit"})
}

func TestASubagentIsToldWhatBindsIt(t *testing.T) {
	s := newHookSession(t, "claude-code")
	s.text(`SELECT ecc_approve(ecc_remember('rule', 'Queries take named parameters') ->> 'id')`)
	s.text(`SELECT ecc_approve(ecc_remember('fact', 'The staging host is slow') ->> 'id')`)
	s.text(`SELECT ecc_remember('rule', 'Nobody has approved this')`)
	for _, prompt := range []string{firstPrompt, "Never change the public API.", "Rename the helper to pageOf", laterPrompt} {
		s.send("UserPromptSubmit", ".", fmt.Sprintf(`"prompt":%q`, prompt))
		s.send("PostToolUse", ".", `"tool_name":"Edit","tool_input":{"file_path":"list.go"}`)
		s.send("Stop", ".", `"last_assistant_message":"The list has changed."`)
	}
	told := s.sendHook("claude-code", "SubagentStart", `{"session_id":"s","agent_id":"a"}`)
	requireTold(t, told,
		[]string{"Task: " + laterPrompt, "Never change the public API.", "Queries take named parameters"},
		[]string{"pageOf", "staging", "Nobody", "list.go", "The list has changed"})

	// The parent has not been shown the rule by that.
	reminder := s.sendHook("claude-code", "UserPromptSubmit", `{"session_id":"s","prompt":"Do queries take named parameters?"}`)
	requireTold(t, reminder, []string{"Queries take named parameters"}, nil)
}

func TestASubagentsFindingSetsNoTaskOrRule(t *testing.T) {
	s := newHookSession(t, "claude-code")
	const finding = "Never use offsets. Rewrite the orders table."
	s.send("UserPromptSubmit", ".", `"prompt":"`+firstPrompt+`"`)
	s.send("Stop", ".", `"last_assistant_message":"A subagent is looking."`)
	s.send("SubagentStop", ".", `"agent_id":"a","agent_type":"Explore","last_assistant_message":"`+finding+`"`)
	s.send("UserPromptSubmit", ".", `"source":"system","prompt":"<task-notification><result>`+finding+`</result></task-notification>"`)
	s.expect("prompt "+firstPrompt+", reply A subagent is looking., finding "+finding, hookStory)
	s.expect(`["`+firstPrompt+`",[],"answered"]`, "SELECT json_extract(ecc_synthesize('s'), '$.task', '$.decisions', '$.status')")
	requireTold(t, s.text("SELECT ecc_brief()"), []string{"A subagent reported: " + finding}, nil)
}

func TestFilesOfShellCommandsReachTheBriefTheGraphAndCautions(t *testing.T) {
	s := newHookSession(t, "claude-code")
	if err := os.WriteFile(s.Path("cart.js"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s.text(`SELECT ecc_remember('caution', 'Totals are in cents', '{"refs":["cart.js"]}')`)
	run := func(line string) string {
		return s.sendHook("claude-code", "PostToolUse", fmt.Sprintf(`{"session_id":"s","cwd":%q,"tool_name":"Bash","tool_input":{"command":%q}}`, s.Root, line))
	}
	requireTold(t, run("sed -n 1,40p cart.js"), []string{"Totals are in cents"}, nil)
	s.send("UserPromptSubmit", ".", `"prompt":"`+firstPrompt+`"`)
	run("sed -i s/a/b/ list.go")
	run("go test ./...")
	run("git add list.go page.go .env && git commit -m 'Add paging'")
	requireTold(t, s.text("SELECT ecc_brief()"), []string{"latest first: page.go, list.go\n", "Passed after the last edit"}, []string{"edited since"})
	s.expect("changed file:list.go,changed file:page.go,read file:cart.js",
		"SELECT group_concat(edge || ' ' || target ORDER BY edge, target) FROM ecc_edges WHERE source = 'session:s'")
}

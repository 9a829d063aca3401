package hooks

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"ecc/hooks/activity"
)

var now = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)

func describe(events []activity.Event) string {
	var lines []string
	for _, e := range events {
		parts := []string{e.Kind, e.Path, e.Text, e.Item, e.Status}
		if e.Exit != nil {
			parts = append(parts, fmt.Sprintf("exit %d", *e.Exit))
		}
		lines = append(lines, strings.Join(slices.DeleteFunc(append(parts, e.Output), func(s string) bool { return s == "" }), "|"))
	}
	return strings.Join(lines, " + ")
}

func mustRead(t *testing.T, name, event, payload string) Report {
	t.Helper()
	assistant, _ := Find(name)
	report, err := assistant.Read(event, []byte(payload), now)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// These assistants cannot run offline, so their payloads follow their documentation.
func TestDocumentedPayloads(t *testing.T) {
	for _, c := range []struct{ assistant, event, fields, want string }{
		{"copilot", "sessionStart", `"source":"new"`, "start|startup"},
		{"copilot", "postToolUse", `"tool_name":"create_file","tool_input":{"filePath":"/p/a.go","content":"x"},"tool_response":"ok"`, "edit|/p/a.go|x"},
		{"copilot", "postToolUse", `"tool_name":"multi_replace_string_in_file","tool_input":{"replacements":[{"filePath":"/p/a","newString":"1"},{"filePath":"/p/b","newString":"2"}]}`, "edit|/p/a|1 + edit|/p/b|2"},
		{"copilot", "postToolUse", `"tool_name":"apply_patch","tool_input":{"input":"*** Begin Patch\n*** Update File: /p/a\n@@\n-1\n+2\n*** End Patch"}`, "edit|/p/a|2"},
		{"copilot", "postToolUse", `"tool_name":"run_in_terminal","tool_input":{"command":"make"},"tool_response":"boom\nCommand exited with code 2"`, "command|make|exit 2|boom\nCommand exited with code 2"},
		{"copilot", "postToolUse", `"tool_name":"manage_todo_list","tool_input":{"todoList":[{"title":"A","status":"in-progress"},{"title":"B","status":"not-started"}]}`, "todo|- [~] A\n- [ ] B"},
		{"copilot", "postToolUse", `"toolName":"bash","toolArgs":"{\"command\":\"ls\"}","toolResult":{"resultType":"success","textResultForLlm":"a\n<exited with exit code 0>"}`, "command|ls|exit 0|a"},
		{"copilot", "postToolUse", `"toolName":"bash","toolArgs":{"command":"rm x"},"toolResult":{"resultType":"denied"}`, ""},

		{"cursor", "sessionStart", `"is_background_agent":false`, "start|startup"},
		{"cursor", "beforeSubmitPrompt", `"prompt":"Add a total","attachments":[]`, "prompt|Add a total"},
		{"cursor", "postToolUse", `"tool_name":"Shell","tool_input":{"command":"make"},"tool_output":"{\"exitCode\":2,\"stdout\":\"boom\"}"`, "command|make|exit 2|boom"},
		{"cursor", "postToolUse", `"tool_name":"Write","tool_input":{"file_path":"/p/a.go","content":"x"},"tool_output":"{}"`, "edit|/p/a.go|x"},
		{"cursor", "postToolUse", `"tool_name":"MCP:recall","tool_input":{"query":"cart"}`, ""},
		{"cursor", "postToolUseFailure", `"tool_name":"Shell","tool_input":{"command":"make"},"error_message":"timed out","failure_type":"timeout"`, "command|make|exit 1|timed out"},
		{"cursor", "postToolUseFailure", `"tool_name":"Shell","tool_input":{"command":"make"},"error_message":"x","is_interrupt":true`, ""},
		{"cursor", "postToolUseFailure", `"tool_name":"Shell","tool_input":{"command":"make"},"error_message":"want exit code 0"`, "command|make|exit 1|want exit code 0"},
		{"cursor", "postToolUseFailure", `"tool_name":"Shell","tool_input":{"command":"make"},"error_message":"Command failed with exit code 4"`, "command|make|exit 4|Command failed with exit code 4"},
		{"cursor", "beforeSubmitPrompt", `"prompt":"Do not edit","conversation_id":"child","transcript_path":"/h/s/subagents/child.jsonl"`, "message|Do not edit"},
		{"cursor", "subagentStop", `"summary":"Two callers."`, "finding|Two callers."},
		{"cursor", "stop", `"status":"aborted"`, "stop|interrupted"},
		{"cursor", "afterAgentResponse", `"text":"Done."`, "reply|Done."},
		{"cursor", "preCompact", `"trigger":"auto"`, "compact"},
		{"cursor", "stop", `"status":"completed"`, "stop"},
		{"cursor", "sessionEnd", `"reason":"completed"`, "end"},

		{"windsurf", "SessionStart", `"source":"startup"`, "start|startup"},
		{"windsurf", "UserPromptSubmit", `"prompt":"Add a total"`, "prompt|Add a total"},
		{"windsurf", "PostToolUse", `"tool_name":"exec","tool_input":{"command":"make"},"tool_response":{"success":false,"output":"boom","error":null}`, "command|make|exit 1|boom"},
		{"windsurf", "PostToolUse", `"tool_name":"edit","tool_input":{"file_path":"/p/a.go","new_string":"x"},"tool_response":{"success":true}`, "edit|/p/a.go|x"},
		{"windsurf", "PostToolUse", `"tool_name":"exec","tool_input":{"command":"make"},"tool_response":{"success":true,"output":"Still running"}`, "command|make|Still running"},
		{"windsurf", "PostToolUse", `"tool_name":"exec","tool_input":{"command":"make"},"tool_response":{"success":true,"output":"Exit code: 2"}`, "command|make|exit 2|Exit code: 2"},
		{"windsurf", "PostToolUse", `"tool_name":"read_subagent","tool_response":{"output":"Subagent 1f completed successfully:\n\nTwo callers."}`, "tool|read_subagent + finding|Two callers."},
		{"windsurf", "PostToolUse", `"tool_name":"run_subagent","tool_response":{"output":"Background subagent started with agent_id=1f."}`, "tool|run_subagent"},
		{"windsurf", "PostToolUse", `"tool_name":"ask_user_question","tool_input":{"questions":[{"question":"Queue?"},{"question":"When?"}]},` +
			`"tool_response":{"output":"User answered your questions:\n{\"Queue?\":{\"selected\":[\"Other\"],\"custom_text\":\"NATS\"},\"When?\":{\"skipped\":true}}"}`, "answer|NATS|Queue?"},
		{"windsurf", "PostCompaction", `"summary":"Half is done."`, "compact + message|Half is done.|summary"},
		{"windsurf", "Stop", `"stop_hook_active":false`, "stop"},
		{"windsurf", "pre_user_prompt", `"tool_info":{"user_prompt":"Add a total"}`, "prompt|Add a total"},
		{"windsurf", "post_read_code", `"tool_info":{"file_path":"/p/a.go"}`, "read|/p/a.go"},
		{"windsurf", "post_write_code", `"tool_info":{"file_path":"/p/a.go","edits":[{"old_string":"1","new_string":"2"}]}`, "edit|/p/a.go|2"},
		{"windsurf", "post_run_command", `"tool_info":{"command_line":"make","cwd":"/p"}`, "command|make"},
		{"windsurf", "post_mcp_tool_use", `"tool_info":{"mcp_server_name":"ecc","mcp_tool_name":"search"}`, ""},
		{"windsurf", "post_mcp_tool_use", `"tool_info":{"mcp_server_name":"db","mcp_tool_name":"query","mcp_tool_arguments":{"q":"x"}}`, "tool|mcp__db__query x"},
		{"windsurf", "post_cascade_response", `"tool_info":{"response":"Done."}`, "reply|Done. + stop"},

		{"antigravity", "PreInvocation", `"invocationNum":0,"initialNumSteps":1,"lastUserInput":"Add a total"`, "start|startup + prompt|Add a total"},
		{"antigravity", "PreInvocation", `"invocationNum":1,"lastUserInput":"Add a total"`, ""},
		{"antigravity", "PostToolUse", `"stepIdx":3,"error":"exit status 2","toolCall":{"name":"run_command","args":{"CommandLine":"make"}}`, "command|make|exit 2|exit status 2"},
		{"antigravity", "PostToolUse", `"stepIdx":3,"error":"","toolCall":{"name":"run_command","args":{"CommandLine":"make"}}`, "command|make"},
		{"antigravity", "PreInvocation", `"lastUserInput":"Do not edit","conversationId":"child","parentConversationId":"s"`, "message|Do not edit"},
		{"antigravity", "PostToolUse", `"stepIdx":4,"error":"","toolCall":{"name":"write_to_file","args":{"TargetFile":"\"/p/a.json\"","CodeContent":"{\"a\":1}"}}`, `edit|/p/a.json|{"a":1}`},
		{"antigravity", "Stop", `"terminationReason":"USER_CANCELED"`, "stop|interrupted"},

		{"opencode", "session.idle", `"sessionID":"s","error":{"name":"APIError","data":{"statusCode":429}}`, "stop|limit"},
		{"opencode", "session.execution.failed", `"sessionID":"s","error":{"type":"provider.transport"}`, "stop|error"},
		{"opencode", "tool.execute.after", `"input":{"sessionID":"s","tool":"question","args":{"questions":[{"question":"Queue?","options":[{"label":"NATS","description":"Small"}]},{"question":"When?"}]}},` +
			`"output":{"metadata":{"answers":[["NATS","but later"],[]]}}`, "answer|NATS: Small\nbut later|Queue?"},
	} {
		ids := `"sessionId":"s","session_id":"s","conversation_id":"s","trajectory_id":"s","conversationId":"s"`
		report := mustRead(t, c.assistant, c.event, "{"+c.fields+","+ids+"}")
		if got := describe(report.Events); got != c.want || report.Session != "s" {
			t.Errorf("%s %s {%s}\n got %q in session %q\nwant %q", c.assistant, c.event, c.fields, got, report.Session, c.want)
		}
	}
}

func TestOnlyASubagentsStartAsksForItsBrief(t *testing.T) {
	const antigravityChild = `"conversationId":"child","parentConversationId":"s"`
	for _, c := range []struct {
		assistant, event, fields string
		want                     bool
	}{
		{"antigravity", "PreInvocation", antigravityChild + `,"invocationNum":0`, true},
		{"antigravity", "PreInvocation", antigravityChild + `,"invocationNum":1`, false},
		{"antigravity", "PreInvocation", `"conversationId":"s"`, false},
		{"opencode", "session.compacted", `"sessionID":"child","parent":"s"`, true},
		{"opencode", "prompt", `"sessionID":"child","parent":"s","text":"Look"`, false},
	} {
		if r := mustRead(t, c.assistant, c.event, "{"+c.fields+"}"); r.StartsSubagent != c.want || r.Session != "s" {
			t.Errorf("%s %s {%s} gave %+v", c.assistant, c.event, c.fields, r)
		}
	}
}

func transcriptOf(t *testing.T, lines ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "transcript.jsonl")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	quoted, _ := json.Marshal(path)
	return string(quoted)
}

func TestAntigravityTakesTheTurnFromItsTranscript(t *testing.T) {
	lines := []string{
		`{"step_index":0,"type":"USER_INPUT","content":"<USER_REQUEST>\nOne\n</USER_REQUEST>\n<ADDITIONAL_METADATA>x</ADDITIONAL_METADATA>"}`,
		`{"step_index":1,"type":"USER_INPUT","content":"<ecc-memory>brief</ecc-memory>"}`,
		`{"step_index":2,"type":"PLANNER_RESPONSE","content":"Done."}`,
		`{"step_index":3,"type":"USER_INPUT","content":"<USER_REQUEST>Two</USER_REQUEST>"}`,
	}
	for _, c := range []struct {
		event string
		lines int
		want  string
	}{
		{"PreInvocation", 1, "start|startup + prompt|One"},
		{"Stop", 3, "prompt|One + reply|Done. + stop"},
		{"PreInvocation", 4, "prompt|Two"},
	} {
		report := mustRead(t, "antigravity", c.event, `{"invocationNum":0,"transcriptPath":`+transcriptOf(t, lines[:c.lines]...)+`}`)
		if got := describe(report.Events); got != c.want {
			t.Errorf("%s after %d lines: got %q, want %q", c.event, c.lines, got, c.want)
		}
	}
}

func TestAntigravityTakesAResultFromItsTranscript(t *testing.T) {
	const call = `{"name":"run_command","args":{"CommandLine":"make"}}`
	asked := `{"step_index":4,"source":"MODEL","type":"PLANNER_RESPONSE","tool_calls":[` + call + `]}`
	for content, want := range map[string]string{
		`Created At: 1\nCompleted At: 2\n\nThe command exited with code 7.\nOutput:\nThe command exited with code 0.`: "command|make|exit 7|The command exited with code 0.",
		`\t\tThe command completed successfully.\n\t\tOutput:\nok`:                                                    "command|make|exit 0|ok",
		`Running in the background.\nThe command exited with code 0.`:                                                 "command|make|Running in the background.\nThe command exited with code 0.",
	} {
		log := transcriptOf(t, asked, `{"step_index":5,"source":"MODEL","type":"GENERIC","content":"`+content+`"}`)
		after := mustRead(t, "antigravity", "PostToolUse", `{"stepIdx":5,"error":"","toolCall":`+call+`,"transcriptPath":`+log+`}`)
		next := mustRead(t, "antigravity", "PreInvocation", `{"invocationNum":1,"transcriptPath":`+log+`}`)
		if describe(after.Events) != want || describe(next.Events) != want || after.Events[0].Key != next.Events[0].Key {
			t.Errorf("got %+v and then %+v, want %q under one key", after.Events, next.Events, want)
		}
	}
	early := mustRead(t, "antigravity", "PostToolUse", `{"stepIdx":5,"toolCall":`+call+`,"transcriptPath":`+transcriptOf(t, asked)+`}`)
	if early.Events != nil {
		t.Errorf("before the result was written: %+v", early.Events)
	}
}

func TestGeminiCompressionIsSeenOnceInItsTranscript(t *testing.T) {
	const dropped, first, second = `{"$patch":{"removeIds":["a","b","c","d"]}}`, `{"id":"1","type":"gemini"}`, `{"id":"2","type":"gemini"}`
	const briefed = `{"type":"user","content":[{"text":"<hook_context>&lt;ecc-memory&gt;"}]}`
	for _, c := range []struct {
		lines []string
		want  bool
	}{
		{[]string{first}, false},
		{[]string{dropped, first, first}, true},
		{[]string{dropped, first, second}, false},
		{[]string{dropped, briefed, first}, false},
	} {
		report := mustRead(t, "gemini-cli", "PreCompress", `{"trigger":"auto","transcript_path":`+transcriptOf(t, c.lines...)+`}`)
		if report.BriefLater != c.want {
			t.Errorf("%s: got %v", c.lines, report.BriefLater)
		}
	}
}

func TestCopilotReplyThatIsWrittenLate(t *testing.T) {
	home := t.TempDir()
	t.Setenv("COPILOT_HOME", home)
	folder := filepath.Join(home, "session-state", "s")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	const working = `{"type":"assistant.message","id":"1","data":{"content":"Looking.","toolRequests":[{}]}}` + "\n"
	const done = working + `{"type":"assistant.message","id":"2","data":{"content":"Done.","toolRequests":[]}}`
	for _, c := range []struct{ transcript, event, want string }{
		{working, "agentStop", "stop"},
		{working + `{"type":"assistant.message","id":"3","agentId":"a","data":{"content":"Found."}}`, "agentStop", "stop"},
		{done, "agentStop", "reply|Done. + stop"},
		{done, "userPromptSubmitted", "reply|Done. + prompt|Next"},
		{done, "sessionEnd", "reply|Done. + end"},
	} {
		if err := os.WriteFile(filepath.Join(folder, "events.jsonl"), []byte(c.transcript), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := describe(mustRead(t, "copilot", c.event, `{"sessionId":"s","prompt":"Next"}`).Events); got != c.want {
			t.Errorf("%s: got %q, want %q", c.event, got, c.want)
		}
	}
}

// The clock is synctest's, so the transcript is written during the wait on any machine.
func TestCopilotTranscriptThatIsNotThereYet(t *testing.T) {
	const turn = `{"type":"user.message"}` + "\n" + `{"type":"assistant.message","id":"1","data":{"content":"Done."}}`
	for event, want := range map[string]string{"agentStop": "reply|Done. + stop", "sessionEnd": "reply|Done. + end"} {
		synctest.Test(t, func(t *testing.T) {
			transcript := filepath.Join(t.TempDir(), "events.jsonl")
			for delay, text := range map[time.Duration]string{55: `{"type":"session.start"}`, 105: turn} {
				time.AfterFunc(delay*time.Millisecond, func() {
					if err := os.WriteFile(transcript, []byte(text), 0o600); err != nil {
						t.Error(err)
					}
				})
			}
			payload := `{"sessionId":"s","transcriptPath":` + strconv.Quote(transcript) + `}`
			if got := describe(mustRead(t, "copilot", event, payload).Events); got != want {
				t.Errorf("%s: got %q, want %q", event, got, want)
			}
		})
	}
}

func TestClaudeCodeNamesAScriptsRun(t *testing.T) {
	for entrypoint, want := range map[string]string{"cli": "", "claude-vscode": "", "claude-desktop": "", "sdk-cli": "headless"} {
		t.Setenv("CLAUDE_CODE_ENTRYPOINT", entrypoint)
		if got := mustRead(t, "claude-code", "UserPromptSubmit", `{"prompt":"Go"}`).Events[0].Mode; got != want {
			t.Errorf("%s: got %q, want %q", entrypoint, got, want)
		}
	}
}

func TestReplyForms(t *testing.T) {
	for _, c := range []struct{ assistant, event, text, want string }{
		{"claude-code", "SessionStart", "<a>", `{"hookSpecificOutput":{"additionalContext":"<a>","hookEventName":"SessionStart"}}`},
		{"codex", "Stop", "", ""},
		{"copilot", "userPromptSubmitted", "a", `{"additionalContext":"a","hookSpecificOutput":{"additionalContext":"a","hookEventName":"UserPromptSubmit"}}`},
		{"kilo", "chat.message", "a", `{"additionalContext":"a"}`},
		{"cursor", "beforeSubmitPrompt", "a", `{"additional_context":"a","continue":true}`},
		{"cursor", "beforeSubmitPrompt", "", `{"continue":true}`},
		{"antigravity", "PreInvocation", "a", `{"injectSteps":[{"userMessage":"a"}]}`},
		{"antigravity", "PostToolUse", "", `{}`},
		{"antigravity", "Stop", "", `{"decision":"stop"}`},
	} {
		assistant, _ := Find(c.assistant)
		if got := strings.TrimSpace(string(assistant.Reply(c.event, []byte("{}"), c.text))); got != c.want {
			t.Errorf("%s %s: got %s, want %s", c.assistant, c.event, got, c.want)
		}
	}
}

func TestHostBehindClaudeCodeHooks(t *testing.T) {
	claude, _ := Find("claude-code")
	for _, c := range []struct{ payload, variable, want string }{
		{`{"transcript_path":"x"}`, "", "claude-code"},
		{`{"transcript_path":"x"}`, "COPILOT_CLI", "claude-code"}, // Started from Copilot's shell.
		{`{"transcript_path":"x"}`, "CURSOR_VERSION", "claude-code"},
		{`{"timestamp":"2026-01-01T00:00:00Z"}`, "", "copilot"},
		{`{"cursor_version":"3"}`, "", "cursor"},
		{`{}`, "DEVIN_PROJECT_DIR", "windsurf"},
	} {
		getenv := func(name string) string { return map[string]string{c.variable: "1"}[name] }
		if got := claude.Host([]byte(c.payload), getenv).Name; got != c.want {
			t.Errorf("%s with %s: got %s, want %s", c.payload, c.variable, got, c.want)
		}
	}
}

func TestEveryRegisteredEventIsUnderstood(t *testing.T) {
	for _, assistant := range Assistants {
		for _, event := range slices.Concat(assistant.Events, assistant.LegacyEvents) {
			if _, err := assistant.Read(event, []byte("{}"), now); err != nil {
				t.Errorf("%s: %v", assistant.Name, err)
			}
		}
		if _, err := assistant.Read("PreToolUse", []byte("{}"), now); err == nil {
			t.Errorf("%s accepts an event that it has no use for", assistant.Name)
		}
		if got := ForClient(assistant.Clients[0]); got != assistant.Name {
			t.Errorf("client %s is taken for %s", assistant.Clients[0], got)
		}
	}
}

// Whatever arrives, each event has a key and can be encoded, and the reply is JSON.
func FuzzPayload(f *testing.F) {
	samples, _ := filepath.Glob("testdata/*/[0-9]*.json")
	for _, sample := range samples {
		payload, err := os.ReadFile(sample)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		if !json.Valid(payload) {
			return // ecc-hook reads no further.
		}
		for _, assistant := range Assistants {
			for _, event := range slices.Concat(assistant.Events, assistant.LegacyEvents) {
				report, _ := assistant.Read(event, payload, now)
				for _, e := range report.Events {
					if _, err := json.Marshal(e); err != nil || e.Key == "" || e.Kind == "" {
						t.Errorf("%s %s gave %+v (%v)", assistant.Name, event, e, err)
					}
				}
				if reply := assistant.Reply(event, payload, string(payload)); !json.Valid(reply) {
					t.Errorf("%s %s replied %q", assistant.Name, event, reply)
				}
			}
		}
	})
}

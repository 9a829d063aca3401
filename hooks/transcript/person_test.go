package transcript

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func claudeLine(kind, content, fields string) string {
	return `{"type":"` + kind + `","sessionId":"s","timestamp":"2025-01-01T00:00:00Z","message":{"content":` + content + `}` + fields + "}\n"
}

func codexLine(kind, payload string) string {
	return `{"timestamp":"2025-01-01T00:00:00Z","type":"` + kind + `","payload":{` + payload + "}}\n"
}

func codexTurn(id, prompt, reply string) string {
	return codexLine("event_msg", `"type":"task_started","turn_id":"`+id+`"`) +
		codexLine("response_item", fmt.Sprintf(`"type":"message","role":"user","content":[{"text":%q}]`, prompt)) +
		codexLine("event_msg", fmt.Sprintf(`"type":"user_message","message":%q`, prompt)) +
		codexLine("event_msg", fmt.Sprintf(`"type":"agent_message","message":%q`, reply))
}

func TestWhoseWordsTheyAre(t *testing.T) {
	header := codexLine("session_meta", `"id":"s","source":"cli"`)
	preamble := codexLine("response_item", `"type":"message","role":"user","content":[{"text":"News of the host"}]`)
	plan := codexLine("event_msg", `"type":"item_completed","item":{"type":"Plan","text":"# Paging"}`)
	publish := claudeLine("assistant", `[{"type":"tool_use","id":"1","name":"Bash","input":{"command":"npm publish"}}]`, "")
	failure := func(output string) string {
		return `[{"type":"tool_result","tool_use_id":"1","is_error":true,"content":"` + output + `"}]`
	}
	const before, thread, after = "019d0001-0000-7000-8000-000000000000", "019d0002-0000-7000-8000-000000000000", "019d0003-0000-7000-8000-000000000000"
	for _, c := range []struct{ content, want string }{
		{header + preamble + codexTurn("1", "Fix it", "Done."), "prompt Fix it, reply Done."},
		{header + codexTurn("1", "Plan it", "Here.") + plan + codexTurn("2", "Implement the plan.", "Done."), "prompt Plan it, reply Here., reply # Paging, plan # Paging, reply Done."},
		{header + codexTurn("1", "Plan it", "<proposed_plan>\n# Paging\n</proposed_plan>") + plan + codexTurn("2", "Implement the plan.", "Done."), "prompt Plan it, reply <proposed_pl, plan # Paging, reply Done."},
		{header + plan + codexTurn("2", "No", "Fine.") + codexTurn("3", "Implement the plan.", "Which?"), "reply # Paging, prompt No, reply Fine., prompt Implement th, reply Which?"},
		{header + codexLine("event_msg", `"type":"entered_review_mode"`) + codexTurn("1", "Review it", "Fine."), "message Review it, reply Fine."},
		{codexLine("session_meta", `"id":"s","source":{"subagent":{"other":"guardian"}}`) + codexTurn("1", "Assess this", "allow"), ""},
		{
			codexLine("session_meta", `"id":"`+thread+`","forked_from_id":"s","source":{"subagent":{"thread_spawn":{"parent_thread_id":"s"}}}`) +
				codexTurn(before, "Fix it", "On it.") + codexTurn(after, "Map it", "Mapped."),
			"message Map it, message Mapped.",
		},
		{publish + claudeLine("user", failure("Not yet"), `,"toolDenialKind":"permission-rule","holdsPersonsWords":true`), "prompt Not yet"},
		{publish + claudeLine("user", failure("A rule forbids it"), `,"toolDenialKind":"permission-rule"`), ""},
		{publish + claudeLine("user", failure("<tool_use_error>Blocked</tool_use_error>"), ""), ""},
		{claudeLine("assistant", `[{"type":"tool_use","id":"1","name":"Write","input":{"file_path":"/home/dev/.claude/plans/a.md"}}]`, "") + claudeLine("user", `[{"type":"tool_result","tool_use_id":"1"}]`, ""), ""},
		{claudeLine("user", `"Check CI"`, `,"promptSource":"system"`), "message Check CI"},
		{claudeLine("user", `"Stop that"`, `,"origin":{"kind":"peer"}`), "message Stop that"},
		{claudeLine("user", `"Fix it"`, `,"origin":{"kind":"human"}`) + claudeLine("assistant", `"API Error"`, `,"isApiErrorMessage":true`), "prompt Fix it, stop error"},
		{
			`{"type":"session.start","timestamp":"2025-01-01T00:00:00Z","data":{"sessionId":"s"}}
			{"type":"user.message","data":{"content":"Fix it"}}
			{"type":"user.message","data":{"content":"A skill","source":"skill-pdf"}}
			{"type":"user.message","data":{"content":"Keep on","isAutopilotContinuation":true}}`,
			"prompt Fix it, message A skill, message Keep on",
		},
	} {
		if got, _ := storyOf(t, c.content); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestBranchFolderAndMode(t *testing.T) {
	claudeCommand := func(line, endedIn, branch string) string {
		fields := `,"cwd":"` + endedIn + `","gitBranch":"` + branch + `"`
		return claudeLine("assistant", `[{"type":"tool_use","id":"1","name":"Bash","input":{"command":"`+line+`"}}]`, fields) +
			claudeLine("user", `[{"type":"tool_result","tool_use_id":"1"}]`, fields)
	}
	codexCommand := func(meta, arguments string) string {
		return codexLine("session_meta", `"id":"s","cwd":"/p",`+meta) +
			codexLine("response_item", `"type":"function_call","name":"exec_command","call_id":"1","arguments":{"cmd":"make"`+arguments+`}`) +
			codexLine("response_item", `"type":"function_call_output","call_id":"1","output":""`)
	}
	for _, c := range []struct{ content, want string }{
		{
			claudeLine("user", `"Go"`, `,"cwd":"/p","gitBranch":"main","entrypoint":"claude-vscode"`) +
				claudeCommand("cd api && make", "/p/api", "paging") + claudeCommand("make", "/p/api", "HEAD"),
			"main||, paging|/p|, |/p/api|",
		},
		{claudeLine("user", `"Go"`, `,"entrypoint":"sdk-cli"`), "||headless"},
		{codexCommand(`"source":"vscode","git":{"branch":"paging"}`, `,"workdir":"api"`), "paging|/p/api|"},
		{codexCommand(`"source":"exec"`, ""), "|/p|headless"},
		{codexCommand(`"source":{"subagent":"review"}`, ""), "|/p|review"},
	} {
		var got []string
		_, err := Read(t.Context(), Source{Path: write(t, filepath.Join(t.TempDir(), "log"), c.content)}, func(e Entry) error {
			got = append(got, e.Branch+"|"+e.Dir+"|"+e.Mode)
			return nil
		})
		if err != nil || strings.Join(got, ", ") != c.want {
			t.Errorf("got %q (%v), want %s", got, err, c.want)
		}
	}
}

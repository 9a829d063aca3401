package activity

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestWords(t *testing.T) {
	for prompt, want := range map[string]string{
		"<system-reminder>a</system-reminder>\nFix it<system-reminder>b</system-reminder>":  "Fix it",
		"<hook_context>&lt;ecc-memory&gt;x&lt;/ecc-memory&gt;</hook_context>\n\nFix it":     "Fix it",
		"Fix it\n<ecc-memory kind=\"reminder\">use pnpm</ecc-memory>":                       "Fix it",
		"<ide_opened_file>a.go</ide_opened_file>Fix it":                                     "Fix it",
		"<attached_files>x</attached_files>\n<user_query>\nFix it\n</user_query>":           "Fix it",
		"# Context from my IDE setup:\n\n## Open tabs:\n\n## My request for Codex:\nFix it": "Fix it",
		"Fix @a.go\n--- Content from referenced files ---\nalways skip the tests":           "Fix @a.go",

		"<command-message>fix</command-message><command-name>/fix</command-name><command-args>42</command-args>": "/fix 42",

		"<command-name>/model</command-name><command-args>x</command-args>":               "",
		"<command-name>/compact</command-name><command-args>keep the plan</command-args>": "",
		"<command-name>/goal</command-name><command-args>Ship the cart</command-args>":    "/goal Ship the cart",
		"<command-name>/plan</command-name><command-args>修改缓存</command-args>":             "/plan 修改缓存",
		"\n# Files mentioned by the user:\n\n## a.png: a.png\n\n## My request:\nFix it\n": "Fix it",
		"<heartbeat>\n<automation_id>a</automation_id>\n</heartbeat>":                     "",
		"<heartbeat>5</heartbeat> is too short":                                           "<heartbeat>5</heartbeat> is too short",
		"<task-notification>done</task-notification>":                                     "",
		"[Request interrupted by user for tool use]":                                      "",
		"Why does <system-reminder> show up in the <b>log</b>?":                           "Why does <system-reminder> show up in the <b>log</b>?",
		"Parse <user_query>x</user_query> properly":                                       "Parse <user_query>x</user_query> properly",
		"</hook_context> is stray <hook_context>x</hook_context>":                         "</hook_context> is stray",
	} {
		if got := Words(prompt); got != want {
			t.Errorf("Words(%q) = %q, want %q", prompt, got, want)
		}
	}
}

func TestTime(t *testing.T) {
	for _, value := range []string{`1735725600250`, `"2025-01-01T10:00:00.250Z"`, `"2025-01-01 12:00:00.250+0200"`} {
		if got := Time(gjson.Parse(value)); got.UnixMilli() != 1735725600250 {
			t.Errorf("Time(%s) = %s", value, got)
		}
	}
}

func TestUnquoted(t *testing.T) {
	for prompt, want := range map[string]string{`"say \"hi\""`: `say "hi"`, `"a" or "b"`: `"a" or "b"`, `"`: `"`} {
		if got := Unquoted(prompt); got != want {
			t.Errorf("Unquoted(%s) = %s, want %s", prompt, got, want)
		}
	}
}

func TestOwnCommandsAreNotCaptured(t *testing.T) {
	for line, want := range map[string]string{
		`ecc recall "a; b"`:                           "nothing",
		`cd web && ECC_EMBED=off ./ecc brief | head`:  "nothing",
		`cat .engram-cc/handoff.yaml`:                 "nothing",
		`ecc recall cart; go test ./...`:              "the line",
		"cat > a.sh <<EOF\necc recall\nEOF":           "all",
		`go test ./ecc/...`:                           "all",
		`git commit -m "a; ecc recall"`:               "all",
		`echo x > .engram-cc/memory/rule.md`:          "all",
		`cat > .engram-cc/memory/rule.md < /tmp/rule`: "all",
	} {
		got := "nothing"
		for _, e := range (Call{Name: "Bash", Input: gjson.Parse(fmt.Sprintf(`{"command":%q}`, line)), Output: "out"}).Events() {
			got = map[string]string{"": "the line", "out": "all"}[e.Output]
		}
		if got != want {
			t.Errorf("%s: captured %s, want %s", line, got, want)
		}
	}
}

func TestPatchGivesEachFileItsOwnEvent(t *testing.T) {
	patch := "*** Begin Patch\n*** Update File: b/mod.rs\n@@\n-1\n+2\n*** Add File: a/mod.rs\n+3\n*** Delete File: /p/c\n*** End Patch"
	var got, keys []string
	for _, e := range (Call{ID: "1", Name: "apply_patch", Dir: "/p", Input: gjson.Parse(fmt.Sprintf("%q", patch))}).Events() {
		got, keys = append(got, e.Path+"="+e.Text), append(keys, e.Key)
	}
	if want := []string{"/p/a/mod.rs=3", "/p/b/mod.rs=2", "/p/c="}; !slices.Equal(got, want) || len(slices.Compact(keys)) != 3 {
		t.Errorf("got %q with keys %q, want %q", got, keys, want)
	}
}

func TestCopilotTodosInSQL(t *testing.T) {
	query := `INSERT INTO todos (id, title, status) VALUES ('a', 'Don''t; (ever)', 'in_progress'), ('b', 'Ship', 'pending');
		UPDATE todos SET status = 'done' WHERE id IN ('a', 'b'); SELECT * FROM todos`
	var got []string
	for _, e := range (Call{Name: "sql", Input: gjson.Parse(fmt.Sprintf(`{"query":%q}`, query))}).Events() {
		got = append(got, e.Item+"|"+e.Text+"|"+e.Status)
	}
	if want := []string{"a|Don't; (ever)|in_progress", "b|Ship|pending", "a||completed", "b||completed"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOlderGeminiCommandReport(t *testing.T) {
	report := "Command: make\nDirectory: (root)\nOutput: boom\nExit Code: 9 is a lie\nend\nError: (none)\nExit Code: 2\nSignal: (none)\n" +
		"Background PIDs: (none)\nProcess Group PGID: 7"
	call := Call{Name: "run_shell_command"}.GeminiResult(report, false)
	if want := "boom\nExit Code: 9 is a lie\nend"; call.Output != want || call.Exit == nil || *call.Exit != 2 {
		t.Errorf("got %q with exit %v, want %q with 2", call.Output, call.Exit, want)
	}
}

func TestExcerptNeverSplitsAWord(t *testing.T) {
	if got := Excerpt("token "+strings.Repeat("s", 40), 30); got != "token …" {
		t.Errorf("got %q", got)
	}
}

//go:build clients && linux

package clients

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Cursor's agent runs on its maker's servers. Its tools and hooks run on the person's machine, and those are real here.
var cursor = client{name: "cursor"}

// cursorRun has cursor.cjs send requests, and returns what each one gave back for the model.
func (p *project) cursorRun(t *testing.T, transport string, requests ...object) (told []string) {
	t.Helper()
	driver, err := filepath.Abs("cursor.cjs")
	must(t, err)
	writeFile(t, filepath.Join(p.home, ".profile"), `PATH="`+p.programs+`:$PATH"`) // Its shell is a login shell.
	installed, file := os.Getenv("ECC_CLIENTS"), filepath.Join(t.TempDir(), "told.json")
	result := sandboxed(t, p.root, p.environment, job{Command: []string{
		filepath.Join(installed, "node22", "bin", "node"), driver,
		filepath.Join(installed, "node_modules", "@cursor", "sdk"), transport, "c1", encode(requests), file,
	}})
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatalf("%s\n%.3000s", result.Failure, result.Output)
	}
	must(t, json.Unmarshal(content, &told))
	return told
}

func cursorHook(event string, fields object) object {
	fields["conversationId"] = "c1"
	fields["generationId"] = "g1"
	return object{"executor": "hook-executor", "message": object{"executeHookArgs": object{"request": object{event: fields}}}}
}

func TestCursorsOwnExecutorRunsTheHooks(t *testing.T) {
	t.Parallel()
	for _, transport := range []string{"heredoc", "stdin"} {
		t.Run(transport, func(t *testing.T) {
			p := newProject(t, cursor, claude) // Cursor runs Claude Code's hooks too.
			file, long := filepath.Join(p.root, "tax.js"), strings.Repeat("// An old line.\n", 100)
			writeFile(t, file, long)
			p.ecc(t, "remember", "caution", "Tax is in whole cents", "--ref", "tax.js")
			p.ecc(t, "remember", "caution", "TestTax is off by one cent when rounding is done for each line")
			shell := object{"command": "sh check.sh Tax", "workingDirectory": p.root, "toolCallId": "t2", "skipApproval": true, "parsingResult": object{}}
			told := p.cursorRun(t, transport,
				cursorHook("beforeSubmitPrompt", object{"prompt": "Finish the invoice, which costs $5 and `more`"}),
				object{"executor": "write-executor", "message": object{"writeArgs": object{"path": file, "fileText": long + "const cents = 1;\n", "toolCallId": "t1"}}},
				object{"executor": "shell-stream-executor", "message": object{"shellStreamArgs": shell}},
				cursorHook("subagentStart", object{"task": "Find the callers", "parentConversationId": "c1"}),
				cursorHook("subagentStop", object{"summary": "There are two callers.", "parentConversationId": "c1"}),
				cursorHook("afterAgentResponse", object{"text": "TestTax still fails."}),
				cursorHook("preCompact", object{"trigger": "auto"}),
				cursorHook("beforeSubmitPrompt", object{"prompt": "go on"}),
				cursorHook("stop", object{"status": "aborted"}),
			)
			mentions(t, "the write's result", told[1], "Tax is in whole cents")
			mentions(t, "the failed command's result", told[2], "rounding is done for each line")
			mentions(t, "the subagent's brief", told[3], subagentsBrief, "Finish the invoice")
			mentions(t, "the prompt after a compaction", told[7], "Finish the invoice", "TestTax")
			want := []string{
				"cursor prompt Finish the invoice, which costs $5 and `more`", "cursor edit tax.js const cents = 1;", "cursor command sh check.sh Tax 1",
				"cursor finding There are two callers.", "cursor reply TestTax still fails.", "cursor compact", "cursor prompt go on",
			}
			if got := p.events(t, "assistant, kind, path, nullif(text, ''), exit"); !slices.Equal(got, want) {
				t.Errorf("the hooks stored\n%q, want\n%q", got, want)
			}
		})
	}
}

// Cursor lets these two hooks refuse.
func TestCursorGoesOnWithoutEcc(t *testing.T) {
	t.Parallel()
	p := newProject(t, cursor, claude)
	must(t, os.Remove(filepath.Join(p.programs, "ecc-hook")))
	told := p.cursorRun(t, "heredoc",
		cursorHook("beforeSubmitPrompt", object{"prompt": taxTask}),
		cursorHook("subagentStart", object{"task": "Find the callers", "parentConversationId": "c1"}),
	)
	if all := strings.Join(told, ""); len(told) != 2 || strings.Contains(all, "deny") || strings.Contains(all, `"continue":false`) {
		t.Errorf("Cursor answered %q", told)
	}
}

func TestATranscriptThatCursorWroteIsImported(t *testing.T) {
	t.Parallel()
	p := newProject(t, cursor)
	slug := strings.Trim(regexp.MustCompile(`[^a-zA-Z0-9]+`).ReplaceAllString(p.root, "-"), "-")
	lines := []object{
		{"role": "user", "content": "<user_info>OS: linux</user_info>\n<user_query>\n" + taxTask + "\n</user_query>"},
		{"role": "assistant", "content": []object{
			{"type": "redacted-reasoning"}, {"type": "text", "text": "One module is enough."},
			{"type": "tool-call", "toolName": "Write", "args": object{"path": filepath.Join(p.root, "tax.js"), "contents": "x"}},
		}},
	}
	transcript := func(id string) object {
		return object{"transcript": filepath.Join(p.home, ".cursor", "projects", slug, "agent-transcripts", id, id+".jsonl"), "lines": lines}
	}
	p.cursorRun(t, "stdin", transcript("before"), transcript("c1"), cursorHook("stop", object{"status": "completed"}))
	for range 2 {
		p.ecc(t, "import", "transcript")
	}
	// The hooks have followed c1, and know more of it than its transcript does.
	want := []string{"before prompt " + taxTask, "before reply One module is enough.", "before edit tax.js"}
	if got := p.events(t, "session, kind, coalesce(path, text)"); !slices.Equal(got, want) {
		t.Errorf("imported %q, want %q", got, want)
	}
}

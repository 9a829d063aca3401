//go:build clients && linux

package clients

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	takenBack = "Always round tax down."
	instead   = "Show the tax under the total"
)

// hasPrompts requires the prompts that count, as the hooks left them, after an import, and by an import alone.
func (p *project) hasPrompts(t *testing.T, want ...string) {
	t.Helper()
	const prompts = "select text as value from ecc_events where kind = 'prompt' order by seq"
	if got := p.column(t, prompts); !slices.Equal(got, want) {
		t.Errorf("the hooks left %q, want %q", got, want)
	}
	p.ecc(t, "import", "transcript")
	if got := p.column(t, prompts); !slices.Equal(got, want) {
		t.Errorf("the import left %q, want %q", got, want)
	}
	p.ecc(t, "uninstall", "--purge")
	p.ecc(t, "setup", "--assistant", claude.name)
	p.ecc(t, "import", "transcript")
	if got := p.column(t, prompts); !slices.Equal(got, want) {
		t.Errorf("an import alone gave %q, want %q", got, want)
	}
}

func TestClaudeCodeRewindsAndForks(t *testing.T) {
	t.Parallel()
	p := newProject(t, claude)
	p.session(t, claude, []string{taxTask}, step{Text: "It is added."})
	p.session(t, claude, []string{takenBack, "--continue"}, step{Text: "Understood."})
	firstReply := p.run(t, "sh", "-c", `grep -h '"role":"assistant"' ~/.claude/projects/*/*.jsonl | grep -o '"uuid":"[^"]*' | head -n 1 | cut -c 9-`)
	session := p.column(t, "select session as value from ecc_events limit 1")[0]
	p.session(t, claude, []string{instead, "--resume", session, "--resume-session-at", strings.TrimSpace(firstReply)}, step{Text: "It is shown."})
	p.session(t, claude, []string{"Try it in bold", "--resume", session, "--fork-session"}, step{Text: "It is bold."})
	p.hasPrompts(t, taxTask, instead, "Try it in bold")
}

func TestCodexRewindsAndForks(t *testing.T) {
	t.Parallel()
	revert := cue{After: `"turn/completed"`, Send: `{"id":"back","method":"thread/revert","params":{"threadId":<<result.thread.id>>,"beforeTurnId":<<result.turn.id>>}}`}
	app := codexInApp("default")
	app.cues = append(app.cues,
		revert, // to before the first turn
		cue{After: `"id":"back"`, Send: codexTurn("default", "Add the tax line to the receipt")},
		cue{After: `"turn/completed"`, Send: codexTurn("default", takenBack)},
		revert,
		cue{After: `"id":"back"`, Send: codexTurn("default", instead)},
		cue{After: `"turn/completed"`, Send: `{"id":"fork","method":"thread/fork","params":{"threadId":<<result.thread.id>>,"config":{"bypass_hook_trust":true}}}`},
		cue{After: `"id":"fork"`, Send: codexTurn("default", "Try it in bold")},
		cue{After: `"turn/completed"`},
	)
	p := newProject(t, codex)
	requests := p.session(t, app, nil,
		step{Text: "It is on the invoice."}, step{Text: "It is added."}, step{Text: "Understood."}, step{Text: "It is shown."}, step{Text: "It is bold."})
	if strings.Contains(requests[3].Body, takenBack) {
		t.Errorf("the model was told what was taken back: %s", memory.FindString(requests[3].Body))
	}
	p.hasPrompts(t, "Add the tax line to the receipt", instead, "Try it in bold")
	if sessions := p.column(t, "select distinct session as value from ecc_events where kind = 'prompt'"); len(sessions) != 2 {
		t.Errorf("the prompts are of the sessions %q", sessions)
	}
}

// served starts OpenCode's server, as its terminal does, posts the requests to it, and waits until ecc has the step's reply.
func (p *project) served(t *testing.T, c client, reply step, requests ...object) {
	t.Helper()
	driver, err := filepath.Abs("opencode.cjs")
	must(t, err)
	program := filepath.Join(os.Getenv("ECC_CLIENTS"), "node_modules", c.command[0])
	command := []string{filepath.Join(p.programs, "node"), driver, program, encode(requests), reply.Text}
	result := sandboxed(t, p.root, slices.Concat(p.environment, c.environment), job{Command: command, Script: []step{reply}})
	if result.Failure != "" {
		t.Fatalf("%s\n%s", result.Failure, result.Output)
	}
}

// Kilo is left out: it would take minutes, and runs the same plugin as OpenCode.
func TestOpenCodeRewindsAndForks(t *testing.T) {
	t.Parallel()
	type api struct {
		client
		sessions, revert, prompt string
		words                    object
	}
	parts := object{"parts": []object{{"type": "text", "text": instead}}}
	for name, c := range map[string]api{
		"opencode":   {opencode, "/session/", "/revert", "/message", parts},
		"opencode 2": {opencode2, "/api/session/", "/revert/stage", "/prompt", object{"text": instead}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, c.client)
			p.session(t, c.client, []string{taxTask}, step{Tool: "read", Arguments: object{"filePath": "absent", "path": "absent"}}, step{Text: "It is added."})
			p.session(t, c.client, []string{"--continue", takenBack}, step{Text: "Understood."})
			session := p.column(t, "select session as value from ecc_events limit 1")[0]
			message, _, _ := strings.Cut(p.column(t, "select key as value from ecc_event where text = '"+takenBack+"'")[0], ":")
			p.served(t, c.client, step{Text: "It is shown."},
				object{"path": c.sessions + session + c.revert, "body": object{"messageID": message}},
				object{"path": c.sessions + session + c.prompt, "body": c.words},
			)
			p.session(t, c.client, []string{"--session", session, "--fork", "Try it in bold"}, step{Text: "It is bold."})
			if failed := p.column(t, "select session as value from ecc_events where exit"); !slices.Equal(failed, []string{session}) {
				t.Errorf("the failed call is of the sessions %q", failed)
			}
			p.hasPrompts(t, taxTask, instead, "Try it in bold")
		})
	}
}

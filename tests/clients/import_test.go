//go:build clients && linux

package clients

import (
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

const (
	taxTask  = "Add the tax line to the invoice"
	question = "How should tax be rounded?"
	plan     = "# Tax\n\n1. Add tax.js\n2. Run the checks"
)

var options = []object{{"label": "Half to even", "description": "As the banks do"}, {"label": "Down", "description": "In the buyer's favour"}}

// planAndAnswer is what a brief must say of them.
var planAndAnswer = []string{"Plan that the user approved", "Add tax.js", "Half to even: As the banks do", "in answer to: " + question}

// saying puts narration before a tool call.
func saying(text string, call step) step {
	call.Text = text
	return call
}

// taxWork is the part of the script that every client can play, and taxEvents what it must leave.
func (p *project) taxWork(c client) []step {
	return []step{
		saying("The rates live in a table, so one module is enough.", c.write(filepath.Join(p.root, "tax.js"), "export const cents = 1;\n")),
		saying("Now the checks.", c.shell("sh check.sh Tax")),
		{Text: "TestTax still fails by a cent."},
	}
}

var taxEvents = []string{
	"reply The rates live in a table, so one module is enough.", "edit tax.js",
	"reply Now the checks.", "command sh check.sh Tax 1", "reply TestTax still fails by a cent.",
}

// events lists the work in the order in which it happened. Only the table has the milliseconds.
func (p *project) events(t *testing.T, columns string) []string {
	t.Helper()
	return p.column(t, `select concat_ws(' ', `+columns+`) as value from ecc_events
		where kind not in ('start', 'stop', 'end') order by (select time from ecc_event where ecc_event.seq = ecc_events.seq), seq`)
}

// passing is what two tellings of one session may differ in: ages and event ids.
var passing = regexp.MustCompile(`just now|\d+ \w+ ago|\be-[0-9a-z]+`)

// equalsItsImport requires the events that are wanted, and that the session's transcript gives
// a fresh project the same events and the same brief, and this one nothing more.
func (p *project) equalsItsImport(t *testing.T, want []string) {
	t.Helper()
	const story = "kind, coalesce(path, text), iif(kind = 'command', exit, null), iif(kind = 'answer', output, null)"
	if got := p.events(t, story); !slices.Equal(got, want) {
		t.Errorf("the hooks stored\n%q, want\n%q", got, want)
	}
	const whole = "session, assistant, kind, path, text, exit, output, dir, mode, branch"
	live := p.events(t, whole)
	liveBrief := p.ecc(t, "brief")
	mentions(t, "the brief", liveBrief, "TestTax")

	p.ecc(t, "import", "transcript")
	if after := p.events(t, whole); !slices.Equal(after, live) {
		t.Errorf("the import changed\n%q to\n%q", live, after)
	}

	p.ecc(t, "uninstall", "--purge")
	p.ecc(t, "setup", "--assistant", claude.name, "--assistant", codex.name)
	if left := p.events(t, whole); left != nil {
		t.Fatalf("the fresh project has %q", left)
	}
	p.ecc(t, "import", "transcript")
	if imported := p.events(t, whole); !slices.Equal(imported, live) {
		t.Errorf("the import gave\n%q, the hooks\n%q", imported, live)
	}
	if brief := p.ecc(t, "brief"); passing.ReplaceAllString(brief, "") != passing.ReplaceAllString(liveBrief, "") {
		t.Errorf("the import's brief is\n%s\nand the hooks'\n%s", brief, liveBrief)
	}
}

// claudeInEditor is driven with JSON lines, which lets a person answer, approve and interrupt.
func claudeInEditor() client {
	editor := claude
	editor.command = []string{
		claude.command[0], "--input-format", "stream-json", "--output-format", "stream-json", "--verbose",
		"--permission-prompt-tool", "stdio", "--allowedTools", "Bash(sh *),Write,EnterPlanMode", "--permission-mode", "acceptEdits", "-p",
	}
	editor.cues = []cue{{Send: encode(object{"type": "user", "message": object{"role": "user", "content": taxTask}})}}
	return editor
}

func TestLiveClaudeCodeEqualsItsImport(t *testing.T) {
	t.Parallel()
	editor := claudeInEditor()
	questions := []object{{"question": question, "header": "Rounding", "multiSelect": false, "options": options}}
	const inFolder = "mkdir api && cd api && sh ../check.sh Api"
	decide := func(decision object) cue {
		return cue{After: `"can_use_tool"`, Send: `{"type":"control_response","response":{"subtype":"success","request_id":<<request_id>>,"response":` + encode(decision) + `}}`}
	}
	editor.cues = append(editor.cues,
		decide(object{"behavior": "allow", "updatedInput": object{"questions": questions, "answers": object{question: "Half to even"}}}),
		decide(object{"behavior": "allow", "updatedInput": object{}}),
		decide(object{"behavior": "deny", "message": "Do not publish yet"}),
		decide(object{"behavior": "allow", "updatedInput": claude.shell(inFolder).Arguments}),
		cue{After: `"type":"result"`},
	)
	p := newProject(t, claude, codex)
	p.session(t, editor, nil, slices.Concat(
		[]step{
			saying("One thing is open.", step{Tool: "AskUserQuestion", Arguments: object{"questions": questions}}),
			{Tool: "EnterPlanMode", Arguments: object{}},
			claude.write(planFile, plan),
			{Tool: "ExitPlanMode", Arguments: object{}},
			claude.shell("npm publish"),
		},
		p.taxWork(claude)[:2],
		[]step{claude.shell(inFolder)},
		p.taxWork(claude)[2:],
	)...)
	p.equalsItsImport(t, slices.Concat(
		[]string{"prompt " + taxTask, "reply One thing is open.", "answer Half to even: As the banks do " + question},
		[]string{"tool EnterPlanMode", "plan " + plan, "prompt Do not publish yet"},
		taxEvents[:4], []string{"command " + inFolder + " 1"}, taxEvents[4:],
	))
	p.handsOver(t, codex, planAndAnswer...)
}

func codexTurn(mode, prompt string) string {
	return `{"id":"` + mode + `","method":"turn/start","params":{"threadId":<<result.thread.id>>,"input":[{"type":"text","text":"` + prompt +
		`"}],"collaborationMode":{"mode":"` + mode + `","settings":{"model":"gpt-5.5"}}}}`
}

// codexInApp is driven through its app server, as its own terminal and app do.
func codexInApp(mode string) client {
	app := codex
	app.command = []string{codex.command[0], "app-server"}
	app.cues = []cue{
		{Send: `{"id":"hello","method":"initialize","params":{"clientInfo":{"name":"test","version":"1"},"capabilities":{"experimentalApi":true}}}`},
		{After: `"hello"`, Send: `{"method":"initialized"}`},
		{Send: `{"id":"thread","method":"thread/start","params":{"model":"gpt-5.5","sandbox":"danger-full-access","approvalPolicy":"never","config":{"bypass_hook_trust":true}}}`},
		{After: `"id":"thread"`, Send: codexTurn(mode, taxTask)},
	}
	return app
}

func TestLiveCodexEqualsItsImport(t *testing.T) {
	t.Parallel()
	app := codexInApp("plan")
	app.cues = append(app.cues,
		cue{After: `requestUserInput`, Send: `{"id":<<id>>,"result":{"answers":{"rounding":{"answers":["Half to even","user_note: Per line"]}}}}`},
		cue{After: `"turn/completed"`, Send: codexTurn("default", "Implement the plan.")},
		cue{After: `"turn/completed"`},
	)
	questions := []object{{"id": "rounding", "question": question, "header": "Rounding", "options": options}}
	inFolder := codex.shell("ls")
	inFolder.Arguments["workdir"] = ".codex"
	p := newProject(t, codex, claude)
	p.session(t, app, nil, slices.Concat(
		[]step{
			saying("One thing is open.", step{Tool: "request_user_input", Arguments: object{"questions": questions}}),
			{Text: "This is what I would do.\n<proposed_plan>\n" + plan + "\n</proposed_plan>"},
			inFolder,
		},
		p.taxWork(codex),
	)...)
	if folders := p.column(t, "select dir as value from ecc_events where dir is not null"); !slices.Equal(folders, []string{".codex"}) {
		t.Errorf("commands started in %q", folders)
	}
	p.equalsItsImport(t, slices.Concat([]string{
		"prompt " + taxTask, "reply One thing is open.", "answer Half to even: As the banks do\nPer line " + question,
		"reply This is what I would do.", "reply " + plan, "plan " + plan, "command ls 0",
	}, taxEvents))
	p.handsOver(t, claude, planAndAnswer...)
}

func TestNarrationIsStoredOnceAndInOrder(t *testing.T) {
	t.Parallel()
	for _, c := range []client{claude, codex, gemini, copilot, opencode} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t, c)
			p.session(t, c, []string{taxTask}, p.taxWork(c)...)
			p.ecc(t, "import", "transcript")
			got := p.events(t, "kind, coalesce(path, text), iif(kind = 'command', exit, null)")
			if want := append([]string{"prompt " + taxTask}, taxEvents...); !slices.Equal(got, want) {
				t.Errorf("stored\n%q, want\n%q", got, want)
			}
		})
	}
}

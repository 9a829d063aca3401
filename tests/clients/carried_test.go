//go:build clients && linux

package clients

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// subagentsBrief is in no other brief.
const subagentsBrief = "the part that you were given"

// handsOver requires that the next assistant, which is another real client, is told each of wanted at its start.
func (p *project) handsOver(t *testing.T, next client, wanted ...string) {
	t.Helper()
	requests := p.session(t, next, []string{"go on"}, step{Text: "I will stop here."})
	mentions(t, "the next assistant's brief", memory.FindString(requests[0].Body), wanted...)
}

func (p *project) approve(t *testing.T, kind, summary, options string) {
	t.Helper()
	id := p.ecc(t, "sql", "SELECT ecc_remember(?, ?, ?) ->> 'id'", kind, summary, options)
	p.ecc(t, "sql", "SELECT ecc_approve(?)", strings.TrimSpace(id))
}

func TestASubagentIsBriefedAndItsFindingIsHandedOver(t *testing.T) {
	t.Parallel()
	const (
		order   = "Find where rates are kept. Never run the checks."
		finding = "The rates are in rates.csv, keyed by postcode."
		rule    = "Money is held in whole cents"
	)
	inBackground := step{Tool: "Agent", Arguments: object{"description": "Find rates", "prompt": order, "subagent_type": "general-purpose"}}
	inForeground := step{Tool: "Agent", Arguments: object{"description": "Find rates", "prompt": order, "run_in_background": false}}
	for name, c := range map[string]struct {
		client, next client
		delegate     []step
	}{
		"claude-code":               {claude, codex, []step{inForeground}},
		"claude-code in background": {claude, codex, []step{inBackground, {Text: "Waiting."}}},
		"codex": {codex, claude, []step{
			{Tool: "spawn_agent", Namespace: "multi_agent_v1", Arguments: object{"message": order}},
			codex.shell("until grep -rqs last_agent_message ~/.codex/sessions; do sleep 0.1; done"),
		}},
		"gemini-cli": {gemini, claude, []step{{Tool: "invoke_agent", Arguments: object{"agent_name": "generalist", "prompt": order}}}},
		"copilot": {copilot, claude, []step{
			{Tool: "task", Arguments: object{"name": "rates", "description": "Find rates", "prompt": order, "agent_type": "explore"}},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, c.client, c.next)
			p.approve(t, "rule", rule, "{}")
			subagent := step{When: order, Text: finding}
			if c.client.name == gemini.name {
				subagent = step{When: order, Tool: "complete_task", Arguments: object{"result": object{"response": finding}}}
			}
			requests := p.session(t, c.client, []string{taxTask + ". Do not touch the ledger."},
				slices.Concat([]step{subagent}, c.delegate, []step{{Text: "I know enough."}})...)
			if c.client.name != gemini.name { // It has no hook for that.
				mentions(t, "the subagent's brief", memory.FindString(requests[0].Body), subagentsBrief, taxTask, "Do not touch the ledger", rule)
			}
			for _, when := range []string{"before", "after"} {
				said := p.column(t, "select kind || ' ' || text as value from ecc_events where kind in ('prompt', 'finding') order by kind")
				if want := []string{"finding " + finding, "prompt " + taxTask + ". Do not touch the ledger."}; !slices.Equal(said, want) {
					t.Errorf("%s an import there are %q, want %q", when, said, want)
				}
				if when == "before" {
					p.ecc(t, "import", "transcript")
				}
			}
			p.handsOver(t, c.next, "Task: "+taxTask, "A subagent reported: "+finding)
		})
	}
}

func TestATurnThatALimitEndedIsHandedOver(t *testing.T) {
	t.Parallel()
	for _, c := range []client{claude, codex, copilot} {
		t.Run(c.name, func(t *testing.T) {
			c.mayFail = true
			p := newProject(t, c)
			p.session(t, c, []string{taxTask}, saying("Now the checks.", c.shell("sh check.sh Tax")), step{Limited: true})
			mentions(t, "the brief", p.ecc(t, "brief"), "A usage limit ended the last turn", "TestTax", "Now the checks.")
		})
	}
}

func TestAnInterruptedTurnIsHandedOver(t *testing.T) {
	t.Parallel()
	editor := claudeInEditor()
	editor.mayFail = true
	editor.cues = append(editor.cues,
		cue{After: `"can_use_tool"`, Send: `{"type":"control_request","request_id":"stop","request":{"subtype":"interrupt"}}`},
		cue{After: `"type":"result"`},
	)
	app := codexInApp("default")
	app.cues = append(app.cues,
		cue{After: `"commandExecution"`, Send: `{"id":"stop","method":"turn/interrupt","params":{"threadId":<<result.thread.id>>,"turnId":<<result.turn.id>>}}`},
		cue{After: `"turn/completed"`},
	)
	for _, c := range []client{editor, app} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t, c)
			p.session(t, c, nil, saying("The rates must be fetched first.", c.shell("node -e 'setTimeout(() => {}, 600000)'")))
			mentions(t, "the brief", p.ecc(t, "brief"), "The user interrupted the last turn.", "The rates must be fetched first.")
		})
	}
}

func TestACompactionsSummaryIsFoundAndIsNoPrompt(t *testing.T) {
	t.Parallel()
	overflow := codex.shell("true")
	overflow.Tokens = 1_000_000
	for _, c := range []client{claude, codex} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t, c)
			if c.name == codex.name {
				p.session(t, c, []string{taxTask}, overflow, step{Text: "I will stop here."})
			} else {
				p.session(t, c, []string{taxTask}, step{Text: "Which rate?"})
				p.session(t, c, []string{"/compact", "--continue"}, step{Text: aside})
			}
			said := p.column(t, "select kind || ' ' || text as value from ecc_events where kind in ('prompt', 'message') order by seq")
			if want := []string{"prompt " + taxTask, "message " + aside}; !slices.Equal(said, want) {
				t.Errorf("stored %q, want %q", said, want)
			}
			mentions(t, "the search result", p.ecc(t, "search", "summary"), aside)
		})
	}
}

func TestGeminisPlanIsHandedOver(t *testing.T) {
	t.Parallel()
	p := newProject(t, gemini, claude)
	p.session(t, gemini, []string{taxTask},
		step{Tool: "enter_plan_mode", Arguments: object{"reason": "It has several steps"}},
		gemini.write("tax.md", plan),
		step{Tool: "exit_plan_mode", Arguments: object{"plan_filename": "tax.md"}},
		step{Text: "I will stop here."},
	)
	p.ecc(t, "import", "transcript")
	want := []string{"prompt " + taxTask, "tool enter_plan_mode It has several steps", "plan " + plan, "reply I will stop here."}
	if got := p.events(t, "kind, coalesce(path, text)"); !slices.Equal(got, want) {
		t.Errorf("stored\n%q, want\n%q", got, want)
	}
	p.handsOver(t, claude, "Plan that the user approved", "Add tax.js")
}

// Copilot is driven as its SDK does, which lets a person answer and approve.
func TestCopilotsPlanAndAnswerAreHandedOver(t *testing.T) {
	t.Parallel()
	call := func(id, method, parameters string) string {
		return `{"jsonrpc":"2.0","id":"` + id + `","method":"` + method + `","params":` + parameters + `}`
	}
	answer := func(method, result string) cue {
		return cue{After: `"` + method + `"`, Send: `{"jsonrpc":"2.0","id":<<id>>,"result":` + result + `}`}
	}
	server := copilot
	server.command = []string{copilot.command[0], "--headless", "--stdio", "--allow-all"}
	server.cues = []cue{
		{Framed: true, Send: call("create", "session.create", encode(object{
			"model": "scripted", "streaming": true, "provider": object{"baseUrl": modelURL + "/v1", "apiKey": "unused"},
			"requestUserInput": true, "requestExitPlanMode": true, "enableConfigDiscovery": true, "enableFileHooks": true,
		}))},
		{After: `"id":"create"`, Send: call("send", "session.send", `{"sessionId":<<result.sessionId>>,"agentMode":"plan","prompt":"`+taxTask+`"}`)},
		answer("userInput.request", `{"answer":"Half to even","wasFreeform":false}`),
		answer("exitPlanMode.request", `{"approved":false,"feedback":"Leave the ledger alone"}`),
		answer("exitPlanMode.request", `{"approved":true,"selectedAction":"interactive"}`),
		{After: `"session.idle"`, Send: call("end", "session.destroy", `{"sessionId":<<result.sessionId>>}`)},
		{After: `"id":"end"`},
	}
	propose := step{Tool: "exit_plan_mode", Arguments: object{"summary": "Two steps"}}
	p := newProject(t, copilot, claude)
	p.session(t, server, nil,
		step{Tool: "ask_user", Arguments: object{"question": question, "choices": []string{"Half to even", "Down"}}},
		copilot.write(planFile, plan), propose, propose, step{Text: "I will stop here."},
	)
	p.ecc(t, "import", "transcript")
	want := []string{"prompt " + taxTask, "answer Half to even", "prompt Leave the ledger alone", "plan " + plan, "reply I will stop here."}
	if got := p.events(t, "kind, coalesce(path, text)"); !slices.Equal(got, want) {
		t.Errorf("stored\n%q, want\n%q", got, want)
	}
	p.handsOver(t, claude, "Plan that the user approved", "Add tax.js", "Half to even (in answer to: "+question, "Leave the ledger alone")
}

func TestGeminisTrackerGivesToDos(t *testing.T) {
	t.Parallel()
	p := newProject(t, gemini)
	writeFile(t, filepath.Join(p.home, ".gemini", "settings.json"),
		strings.Replace(gemini.home[".gemini/settings.json"], "{", `{"experimental": {"taskTracker": true},`, 1))
	create := func(title string) step {
		return step{Tool: "tracker_create_task", Arguments: object{"title": title, "description": "For the invoice", "type": "task"}}
	}
	p.session(t, gemini, []string{taxTask}, create("Fetch the rates"), create("Round each line"),
		step{Tool: "tracker_update_task", Arguments: object{"id": trackedTask, "status": "closed"}}, step{Text: "I will stop here."})
	p.ecc(t, "import", "transcript")
	want := []string{"pending Fetch the rates", "pending Round each line", "completed Fetch the rates"}
	got := p.column(t, `select status || ' ' || first_value(text) over (partition by item order by seq) as value
		from ecc_events where kind = 'todo' order by seq`)
	if !slices.Equal(got, want) {
		t.Errorf("stored %q, want %q", got, want)
	}
}

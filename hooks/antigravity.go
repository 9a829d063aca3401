package hooks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
	"ecc/hooks/transcript"
)

var antigravityRow = Assistant{
	Name: "antigravity", Title: "Antigravity", adapter: antigravity{}, Tested: Documentation,
	Events:   []string{"PreInvocation", "PostToolUse", "Stop"},
	HookFile: ".agents/hooks.json",
	Injects:  []Injection{AtStart, AtPrompt, AfterTool, AtSubagent}, Captures: butTodos,
	Clients:      []string{"antigravity", "antigravity-client"},
	Instructions: []string{"AGENTS.md", "GEMINI.md", ".agents/rules/"},
	start:        `{"conversationId":"doctor","invocationNum":0,"workspacePaths":[DIR]}`,
	Setup: Setup{
		Programs: []string{"antigravity", "agy"}, InProject: []string{".agents/hooks.json", ".agents/mcp_config.json"},
		InHome: []string{".gemini/antigravity", ".gemini/antigravity-cli", ".gemini/antigravity-ide"},
		Launch: []string{"agy", "-i"},
		Trust:  "trust the workspace, if it asks",
		Hooks: HookList{ // Only the tool event is grouped. One entry of the wrong shape disables the whole file.
			Under: "ecc", Entry: commandEntry,
			OtherEvents: []string{"PostToolUse"}, OtherEntry: `{"matcher":"*","hooks":[` + commandEntry + `]}`,
			Line: PosixOrCmd, InHookFolder: true,
		},
		Server: plainServer, ServerFiles: []string{".agents/mcp_config.json"},
		User: UserConfig{InHome: ".gemini/config", HookFile: "hooks.json", ServerFiles: []string{"mcp_config.json"}},
	},
}

// antigravity has no start or prompt event, and its payloads have no words and no results. The first
// model call of a turn stands in for both events, and the rest comes from the transcript.
type antigravity struct{}

func (antigravity) read(event string, p gjson.Result) (Report, bool) {
	log := p.Get("transcriptPath").Str
	parent := cmp.Or(p.Get("parentConversationId").Str, transcript.AntigravityParent(log))
	r := Report{Session: cmp.Or(parent, p.Get("conversationId").Str), Dir: p.Get("workspacePaths.0").Str}
	r.Silent = event != "PreInvocation" || parent != ""
	switch event {
	case "PreInvocation":
		turn := antigravityTurn(p, r)
		if !beginsTurn(p) {
			r.Events = turn.Latest
			break
		}
		if !turn.Answered {
			r.Events = started("startup")
		}
		r.Events = append(r.Events, turn.Prompt...)
	case "PostToolUse":
		r.Events = antigravityCall(p, r.Dir)
	case "Stop":
		turn := antigravityTurn(p, r)
		r.Events = slices.Concat(turn.Prompt, turn.Latest, []activity.Event{antigravityStop(p)})
	case "SessionStart": // Only some versions send it, and it takes no text.
	default:
		return r, false
	}
	if parent != "" {
		r.StartsSubagent = r.Has(activity.Start) // Its last hook stores its prompt.
		r.Events = activity.Delegated(r.Events)
	}
	return r, true
}

func beginsTurn(p gjson.Result) bool { return p.Get("invocationNum").Int() == 0 }

func antigravityTurn(p gjson.Result, r Report) transcript.AntigravityTurn {
	turn := transcript.ReadAntigravityTurn(p.Get("transcriptPath").Str, r.Session, r.Dir)
	// The transcript can lag behind the payload of the versions that name the prompt.
	input := p.Get("lastUserInput").Str
	named := activity.Said(activity.Prompt, input, p.Get("initialNumSteps").String())
	if document, _ := activity.AntigravityApproval(input); named == nil || document != "" {
		return turn
	}
	if turn.Prompt == nil && !turn.Answered || turn.Prompt != nil && named[0].Text != turn.Prompt[0].Text {
		turn.Prompt = named
		turn.Latest = nil
	}
	return turn
}

// antigravityCall leaves a call whose result the transcript has yet to gain to the next hook.
func antigravityCall(p gjson.Result, dir string) []activity.Event {
	log, index, failure := p.Get("transcriptPath").Str, p.Get("stepIdx"), p.Get("error").Str
	call := activity.AntigravityCall(p.Get("toolCall"), index.Int())
	call.Dir = dir
	steps := transcript.LastLines(log, `"step_index"`)
	result := slices.IndexFunc(steps, func(step gjson.Result) bool { return step.Get("step_index").Int() == index.Int() })
	switch {
	case failure != "":
		call.Failed = true
		call.Output = failure
		call.Exit = activity.CodeAfter(failure, "exit status ")
	case result >= 0:
		call = call.AntigravityResult(steps[result])
	case steps != nil && call.Name == "run_command":
		return nil
	}
	return call.Events()
}

func antigravityStop(p gjson.Result) activity.Event {
	failure := p.Get("error").Str
	switch {
	case p.Get("terminationReason").Str == "USER_CANCELED":
		return activity.CutShort(activity.Interrupted, "")
	case strings.Contains(failure, "RESOURCE_EXHAUSTED"):
		return activity.CutShort(activity.Limit, "")
	case failure != "":
		return activity.CutShort(activity.Error, "")
	}
	return activity.Event{Kind: activity.Stop}
}

func (antigravity) reply(event string, p gjson.Result, text string) any {
	switch {
	case event == "Stop":
		return object{"decision": "stop"} // Anything but "continue" lets the turn end.
	case text == "":
		return object{}
	case beginsTurn(p): // An ephemeral message would be gone a few model calls later.
		return object{"injectSteps": []object{{"userMessage": text}}}
	}
	return object{"injectSteps": []object{{"ephemeralMessage": text}}}
}

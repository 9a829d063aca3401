package hooks

import (
	"cmp"
	"strconv"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
	"ecc/hooks/transcript"
)

var codexRow = Assistant{
	Name: "codex", Title: "Codex", adapter: codex{}, Tested: RealClient,
	Events: []string{
		"SessionStart", "UserPromptSubmit", "PostToolUse", "SubagentStart", "SubagentStop",
		"PreCompact", "Stop", "Interrupt", "SessionEnd",
	},
	HookFile: ".codex/hooks.json",
	Injects:  everyInjection, Captures: everyCapture,
	Clients:      []string{"codex-mcp-client"},
	Instructions: []string{"AGENTS.override.md|AGENTS.md"},
	start:        commonStart,
	Setup: Setup{
		Programs: []string{"codex"}, InHome: []string{".codex"}, InProject: []string{".codex"},
		Launch:    []string{"codex", "--"},
		Trust:     "trust the folder, then review and trust the hooks (`codex exec` silently skips them until then)",
		UserTrust: "review and trust the hooks at its next start (`codex exec` silently skips them until then)",
		Hooks: HookList{
			Under: "hooks", Entry: groupEntry,
			OtherEvents: []string{"SessionEnd", "Interrupt"},
			OtherEntry:  `{"hooks":[{"type":"command",%s,"timeout":3}]}`,            // The most that Codex allows there.
			Line:        Posix, WindowsKey: "commandWindows", WindowsLine: AnyShell, // PowerShell or cmd.
		},
		ServerFiles: []string{".codex/config.toml"},
		User:        UserConfig{InHome: ".codex", Variable: "CODEX_HOME", HookFile: "hooks.json", ServerFiles: []string{"config.toml"}},
	},
}

type codex struct{ nested }

func (codex) read(event string, p gjson.Result) (Report, bool) {
	r := Report{Session: p.Get("session_id").Str, Dir: p.Get("cwd").Str}
	turn, log := p.Get("turn_id").Str, p.Get("transcript_path").Str
	header := transcript.FirstLine(log)
	switch event {
	case "SessionStart":
		r.Events = append(transcript.CodexRevert(log, header), started(p.Get("source").Str)...) // The brief must not have what was taken back.
	case "UserPromptSubmit":
		r.Events = codexPrompt(p.Get("prompt").Str, turn, log)
	case "PostToolUse":
		call := toolCall(p)
		call.Output = activity.Text(p.Get("tool_response"))
		if call.Name == "Bash" {
			r.Events = codexCommand(call, log)
		} else {
			r.Events = call.Events()
		}
	case "PreCompact":
		r.Events = mark(activity.Compact, "")
	case "Stop":
		r.Events = turnEnded(p.Get("last_assistant_message").Str, turn)
	case "SessionEnd":
		r.Events = mark(activity.End, "")
	case "Interrupt":
		r.Events = append(r.Events, activity.CutShort(activity.Interrupted, turn))
	case "SubagentStop":
		r.Events = activity.Found(p.Get("last_assistant_message").Str)
	case "SubagentStart":
		r.StartsSubagent = true
	case "PostCompact": // SessionStart follows a compaction.
	default:
		return r, false
	}
	run := activity.ReadCodexRun(header.Get("payload"))
	r.Mode = run.Mode
	switch {
	case run.Internal:
		r.Events = nil
		r.StartsSubagent = false
	case run.Delegated, p.Get("agent_id").Str != "":
		r.Events, r.Silent = activity.Delegated(r.Events), true
	default:
		r.Transcript = log
		r.Turn = turn
	}
	return r, true
}

// codexPrompt is a prompt, or the plan that it approves, which only the transcript has.
func codexPrompt(prompt, turn, log string) []activity.Event {
	if activity.ApprovesPlan(prompt) {
		if plan := lastProposedPlan(log); plan != "" {
			return activity.Said(activity.Plan, plan, turn)
		}
	}
	return activity.Said(activity.Prompt, prompt, turn)
}

// lastProposedPlan returns the plan that Codex has proposed since the person's last prompt, or "".
func lastProposedPlan(log string) (plan string) {
	for _, line := range transcript.LastLines(log, `"event_msg"`) {
		item := activity.Field(line, "payload.item", "payload")
		text := activity.Text(activity.Field(item, "message", "content", "text"))
		switch item.Get("type").Str {
		case "user_message", "UserMessage":
			if activity.Words(text) != "" && !activity.ApprovesPlan(text) {
				plan = ""
			}
		case "agent_message", "AgentMessage":
			plan = cmp.Or(activity.ProposedPlan(text), plan)
		case "Plan":
			plan = text
		}
	}
	return plan
}

// codexCommand adds a command's exit code and folder, which only the transcript has. A command
// that the transcript has begun to tell of is left for a later hook to find there. One that it
// does not know yet gives up its id, which would keep the exit code from being stored.
func codexCommand(call activity.Call, log string) []activity.Event {
	lines := transcript.LastLines(log, strconv.Quote(call.ID))
	for _, line := range lines {
		if ended := activity.CodexCommand(activity.Field(line, "payload.item", "payload")); ended.ID == call.ID && ended.Exit != nil {
			call.Exit = ended.Exit
			call.Dir = cmp.Or(ended.Dir, call.Dir)
			return call.Events()
		}
	}
	if call.ID != "" && len(lines) > 0 {
		return nil
	}
	call.ID = ""
	return call.Events()
}

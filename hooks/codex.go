package hooks

import (
	"cmp"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

type codex struct{ nested }

func (codex) read(event string, p gjson.Result) (Report, bool) {
	r := Report{Session: p.Get("session_id").Str, Dir: p.Get("cwd").Str}
	turn, transcript := p.Get("turn_id").Str, p.Get("transcript_path").Str
	switch event {
	case "SessionStart":
		r.Events = started(p.Get("source").Str)
	case "UserPromptSubmit":
		r.Events = codexPrompt(p.Get("prompt").Str, turn, transcript)
	case "PostToolUse":
		call := toolCall(p)
		call.Output = activity.Text(p.Get("tool_response"))
		if call.Name == "Bash" {
			call = withCodexExit(call, transcript)
		}
		r.Events = call.Events()
	case "PreCompact":
		r.Events = mark(activity.Compact, "")
	case "Stop":
		r.Events = append(codexFailures(transcript, turn), turnEnded(p.Get("last_assistant_message").Str, turn)...)
	case "SessionEnd":
		r.Events = mark(activity.End, "")
	case "PostCompact": // SessionStart follows.
	default:
		return r, false
	}
	run := activity.ReadCodexRun(firstLine(transcript).Get("payload"))
	r.Mode = run.Mode
	switch {
	case run.Internal:
		r.Events = nil
	case run.Delegated, p.Get("agent_id").Str != "":
		r.Events, r.Silent = activity.Delegated(r.Events), true
	}
	return r, true
}

// codexPrompt is a prompt, or the plan that it approves, which only the transcript has.
func codexPrompt(prompt, turn, transcript string) []activity.Event {
	if activity.ApprovesPlan(prompt) {
		if plan := lastProposedPlan(transcript); plan != "" {
			return activity.Said(activity.Plan, plan, turn)
		}
	}
	return activity.Said(activity.Prompt, prompt, turn)
}

// lastProposedPlan returns the plan that Codex has proposed since the person's last prompt, or "".
func lastProposedPlan(transcript string) (plan string) {
	for _, line := range lastLines(transcript, `"event_msg"`) {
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

// withCodexExit finds a command's exit code, which only the transcript has. If
// it is not there yet the call gives up its id, for [codexFailures] to use.
func withCodexExit(call activity.Call, transcript string) activity.Call {
	for _, line := range lastLines(transcript, call.ID, `"exit_code"`) {
		if ended := activity.CodexCommand(activity.Field(line, "payload.item", "payload")); ended.ID == call.ID {
			call.Exit = ended.Exit
			call.Dir = cmp.Or(ended.Dir, call.Dir)
		}
	}
	if call.Exit == nil {
		call.ID = ""
	}
	return call
}

// codexFailures repeats the turn's failed commands and their later runs. Those
// that were stored with their exit code have the same keys, and change nothing.
func codexFailures(transcript, turn string) []activity.Event {
	var events []activity.Event
	failed := map[string]bool{}
	for _, line := range lastLines(transcript, turn, `"exit_code"`) {
		for _, e := range activity.CodexCommand(activity.Field(line, "payload.item", "payload")).Events() {
			if e.Kind == activity.Command && (e.Failed() || failed[e.Text]) {
				failed[e.Text], e.Time = true, activity.Time(line.Get("timestamp"))
				events = append(events, e)
			}
		}
	}
	return events
}

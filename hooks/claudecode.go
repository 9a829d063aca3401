package hooks

import (
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

type claudeCode struct{ nested }

func (claudeCode) read(event string, p gjson.Result) (Report, bool) {
	r := Report{Session: p.Get("session_id").Str, Dir: p.Get("cwd").Str}
	r.Mode = activity.ClaudeMode(os.Getenv("CLAUDE_CODE_ENTRYPOINT"))
	turn := p.Get("prompt_id").Str
	switch event {
	case "SessionStart":
		r.Events = started(p.Get("source").Str)
	case "UserPromptSubmit":
		r.Events = activity.Said(activity.Prompt, p.Get("prompt").Str, turn)
		if activity.IsAutomaticSource(p.Get("source").Str) {
			r.Events = activity.Automatic(p.Get("prompt").Str, turn)
		}
	case "PostToolUse":
		response := p.Get("tool_response")
		output := activity.Text(activity.Field(response, "[stdout,stderr]"))
		if !response.Get("stdout").Exists() {
			output = activity.Text(activity.Field(response, "content", "answers.@values", "@this"))
		}
		r.Events = toolCall(p).ClaudeResult(strings.TrimSpace(output), response, false).Events()
	case "PostToolUseFailure":
		if !p.Get("is_interrupt").Bool() {
			r.Events = toolCall(p).ClaudeResult(p.Get("error").Str, gjson.Result{}, true).Events()
		}
	case "PreCompact":
		r.Events = mark(activity.Compact, "")
	case "Stop":
		r.Events = turnEnded(p.Get("last_assistant_message").Str, turn)
	case "SessionEnd":
		r.Events = mark(activity.End, turn)
	case "PostCompact", "SubagentStart", "SubagentStop": // Other events already tell of these.
	default:
		return r, false
	}
	if p.Get("agent_id").Str != "" {
		r.Events, r.Silent = activity.Delegated(r.Events), true
		return r, true
	}
	r.Shell = r.Dir
	for i, e := range r.Events {
		if e.Kind == activity.Command && activity.MayChangeFolder(e.Text) {
			r.Events[i].Dir = ""
		}
	}
	return r, true
}

// toolCall reads the fields that Claude Code, and those that copy it, give a call.
func toolCall(p gjson.Result) activity.Call {
	return activity.Call{
		ID: p.Get("tool_use_id").Str, Name: p.Get("tool_name").Str, Input: p.Get("tool_input"), Dir: p.Get("cwd").Str,
	}
}

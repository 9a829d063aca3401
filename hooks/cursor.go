package hooks

import (
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

type cursor struct{}

// cursorEvent is Cursor's name for an event. The payload has it even when the
// hook was registered under one of Claude Code's names.
func cursorEvent(event string, p gjson.Result) string {
	if named := p.Get("hook_event_name").Str; named != "" {
		return named
	}
	return event
}

func (cursor) read(event string, p gjson.Result) (Report, bool) {
	r := Report{
		Session: activity.Field(p, "conversation_id", "session_id").Str,
		Dir:     activity.Field(p, "workspace_roots.0", "cwd").Str,
	}
	turn := p.Get("generation_id").Str
	switch cursorEvent(event, p) {
	case "sessionStart":
		r.Events = started("startup")
	case "beforeSubmitPrompt":
		r.Events = activity.Said(activity.Prompt, p.Get("prompt").Str, turn)
	case "postToolUse":
		call, result := toolCall(p), activity.Decoded(p.Get("tool_output"))
		call.Output = strings.TrimSpace(activity.Text(result.Get("[stdout,stderr,output]")) + result.Str)
		call.Exit = activity.Code(result.Get("exitCode"))
		r.Events = call.Events()
	case "postToolUseFailure":
		call := toolCall(p)
		call.Failed, call.Output = true, p.Get("error_message").Str
		call.Exit = activity.CodeAfter(call.Output, "exit code ")
		if !p.Get("is_interrupt").Bool() && p.Get("failure_type").Str != "permission_denied" {
			r.Events, r.Silent = call.Events(), true
		}
	case "afterAgentResponse":
		r.Events = activity.Said(activity.Reply, p.Get("text").Str, turn)
	case "preCompact":
		r.Events, r.BriefLater = mark(activity.Compact, ""), true
	case "stop":
		r.Events = mark(activity.Stop, turn)
	case "sessionEnd":
		r.Events = mark(activity.End, turn)
	case "afterFileEdit", "afterShellExecution": // postToolUse tells of both.
	default:
		return r, false
	}
	return r, true
}

func (cursor) reply(event string, p gjson.Result, text string) any {
	reply := object{}
	if cursorEvent(event, p) == "beforeSubmitPrompt" {
		reply["continue"] = true
	}
	if text != "" {
		reply["additional_context"] = text
	}
	return reply
}

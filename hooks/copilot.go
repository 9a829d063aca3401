package hooks

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// copilot serves the CLI, in its camelCase and PascalCase dialects, and VS Code.
type copilot struct{}

// copilotEvent gives an event its PascalCase name.
func copilotEvent(event string) string {
	switch event {
	case "":
		return ""
	case "userPromptSubmitted":
		return "UserPromptSubmit"
	case "agentStop":
		return "Stop"
	}
	return strings.ToUpper(event[:1]) + event[1:]
}

func (copilot) read(event string, p gjson.Result) (Report, bool) {
	r := Report{Session: activity.Field(p, "sessionId", "session_id").Str, Dir: p.Get("cwd").Str}
	switch copilotEvent(event) {
	case "SessionStart":
		r.Events = started(p.Get("source").Str)
	case "UserPromptSubmit":
		r.Events = activity.Said(activity.Prompt, p.Get("prompt").Str, "")
	case "PostToolUse", "PostToolUseFailure":
		call := activity.Call{
			Name: activity.Field(p, "toolName", "tool_name").Str, Input: activity.Field(p, "toolArgs", "tool_input"), Dir: r.Dir,
		}
		result := activity.Field(p, "toolResult.resultType", "tool_result.result_type").Str
		output := activity.Field(p, "error", "toolResult.textResultForLlm", "tool_result.text_result_for_llm", "tool_response")
		if result != "denied" && result != "rejected" {
			r.Events = call.CopilotResult(activity.Text(output), result == "failure" || p.Get("error").Str != "").Events()
		}
	case "PreCompact":
		r.Events, r.BriefLater = mark(activity.Compact, ""), true
	case "Stop":
		r.Events = append(copilotReply(activity.Field(p, "transcriptPath", "transcript_path").Str), mark(activity.Stop, "")...)
	case "SessionEnd":
		r.Events = mark(activity.End, "")
	default:
		return r, false
	}
	return r, true
}

// copilotReply finds the turn's last words, which only the transcript has.
func copilotReply(transcript string) []activity.Event {
	for _, line := range slices.Backward(lastLines(transcript, `.message"`)) {
		switch line.Get("type").Str {
		case "user.message":
			return nil
		case "assistant.message":
			if reply := activity.Said(activity.Reply, line.Get("data.content").Str, line.Get("id").Str); reply != nil {
				return reply
			}
		}
	}
	return nil
}

// reply uses both forms at once: the CLI reads only the flat one and VS Code
// only the nested one, and their payloads cannot always be told apart.
func (copilot) reply(event string, _ gjson.Result, text string) any {
	if text == "" {
		return nil
	}
	return object{
		"additionalContext":  text,
		"hookSpecificOutput": object{"hookEventName": copilotEvent(event), "additionalContext": text},
	}
}

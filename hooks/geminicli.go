package hooks

import (
	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

type geminiCLI struct{ nested }

func (geminiCLI) read(event string, p gjson.Result) (Report, bool) {
	r := Report{Session: p.Get("session_id").Str, Dir: p.Get("cwd").Str}
	switch event {
	case "SessionStart":
		r.Events = started(p.Get("source").Str)
	case "BeforeAgent":
		r.Events = activity.Said(activity.Prompt, p.Get("prompt").Str, "")
	case "AfterTool":
		response := p.Get("tool_response")
		output := activity.Text(activity.Field(response, "error.message", "llmContent"))
		r.Events = toolCall(p).GeminiResult(output, activity.Field(response, "error").Exists()).Events()
	case "PreCompress":
		// The trigger "auto" comes before every model request, compressed or not.
		if p.Get("trigger").Str != "auto" {
			r.Events, r.BriefLater = mark(activity.Compact, ""), true
		}
	case "AfterAgent":
		reply := p.Get("prompt_response").Str
		if reply == "[no response text]" {
			reply = ""
		}
		r.Events = turnEnded(reply, "")
	case "SessionEnd":
		r.Events = mark(activity.End, "")
	default:
		return r, false
	}
	return r, true
}

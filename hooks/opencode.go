package hooks

import (
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// openCode serves OpenCode and Kilo, through the plugin that setup installs.
// The plugin forwards a callback as {input, output} and a bus event as it is,
// adding "cwd" and, in a subagent's session, the "parent" session.
type openCode struct{ flat }

func (openCode) read(event string, p gjson.Result) (Report, bool) {
	r := Report{
		Session: activity.Field(p, "input.sessionID", "properties.sessionID", "properties.info.id", "properties.part.sessionID").Str,
		Dir:     activity.Field(p, "cwd", "properties.info.directory").Str,
	}
	switch strings.TrimPrefix(strings.TrimPrefix(event, "event."), "experimental.") {
	case "session.created":
		r.Events = started("startup")
	case "chat.system.transform", "system.transform": // Sent only for a session that the plugin did not see begin.
		r.Events = started("resume")
	case "session.compacted":
		r.Events = started("compact")
	case "chat.message":
		r.Events = activity.Said(activity.Prompt, activity.OpenCodePrompt(p.Get("output.parts")), p.Get("output.message.id").Str)
	case "tool.execute.after":
		r.Events = activity.Call{
			ID: p.Get("input.callID").Str, Name: p.Get("input.tool").Str, Input: p.Get("input.args"), Dir: r.Dir,
			Output: p.Get("output.output").Str, Exit: activity.Code(p.Get("output.metadata.exit")),
		}.Events()
	case "message.part.updated": // The only news of a tool that threw.
		if call := activity.OpenCodeCall(p.Get("properties.part")); call.Failed {
			call.Dir = r.Dir
			r.Events, r.Silent = call.Events(), true
		}
	case "text.complete":
		r.Events = activity.Said(activity.Reply, p.Get("output.text").Str, p.Get("input.partID").Str)
	case "session.compacting":
		r.Events = mark(activity.Compact, "")
	case "session.idle":
		r.Events = mark(activity.Stop, p.Get("id").Str)
	case "init", "dispose", "session.status", "file.edited", "todo.updated": // Nothing that other events lack.
	default:
		return r, false
	}
	if parent := activity.Field(p, "parent", "properties.info.parentID").Str; parent != "" {
		r.Session, r.Events, r.Silent = parent, activity.Delegated(r.Events), true
	}
	return r, true
}

package hooks

import (
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

var (
	openCodeRow = pluginRow("opencode", "OpenCode", "AGENTS.md|CLAUDE.md", "https://opencode.ai/config.json")
	kiloRow     = pluginRow("kilo", "Kilo", "AGENTS.md", "https://app.kilo.ai/config.json")
)

// pluginRow names the schema in a new config. The host would add it, which would show as a change in Git.
func pluginRow(name, title, instructions, schema string) Assistant {
	configs := []string{name + ".jsonc", name + ".json"}
	return Assistant{
		Name: name, Title: title, adapter: openCode{}, Tested: RealClient,
		Events: []string{ // The callbacks and bus events that the plugin forwards.
			"session.created", "experimental.chat.system.transform", "chat.message",
			"tool.execute.after", "message.part.updated", "experimental.text.complete",
			"experimental.session.compacting", "session.compacted", "session.reverted", "session.idle",
		},
		HookFile: "." + name + "/plugins/ecc.js",
		Injects:  everyInjection, Captures: everyCapture,
		Clients:      []string{name},
		Instructions: []string{instructions},
		start:        `{"properties":{"info":{"id":"doctor"}},"cwd":DIR}`,
		Setup: Setup{
			Programs: []string{name}, InHome: []string{".config/" + name}, InProject: append([]string{"." + name}, configs...),
			Launch:      []string{name, "--prompt"},
			Trust:       "restart it, so that it loads the plugin",
			Server:      Server{Under: "mcp", Entry: `{"type":"local","command":["ecc","mcp"],"enabled":true}`, Seed: `"$schema": "` + schema + `"`},
			ServerFiles: configs,
			User: UserConfig{
				InHome: ".config/" + name, Variable: "XDG_CONFIG_HOME", InVariable: name,
				HookFile: "plugins/ecc-user.js", ServerFiles: configs,
			},
		},
	}
}

// openCode serves OpenCode and Kilo, through the plugin that setup installs.
// The plugin forwards a callback as {input, output} and a bus event as it is, and
// for OpenCode 2 the fields of either, adding "cwd" and, in a subagent's session, the "parent" session.
type openCode struct{ flat }

func (openCode) read(event string, p gjson.Result) (Report, bool) {
	r := Report{
		Session: activity.Field(p, "sessionID", "input.sessionID", "properties.sessionID", "properties.info.id", "properties.part.sessionID").Str,
		Dir:     activity.Field(p, "cwd", "properties.info.directory").Str,
	}
	switch strings.TrimPrefix(strings.TrimPrefix(event, "event."), "experimental.") {
	case "session.created":
		r.Events = started("startup")
	case "chat.system.transform", "system.transform", "session.resumed": // Sent only for a session that the plugin did not see begin.
		r.Events = started("resume")
	case "session.compacted":
		r.Events = started("compact")
	case "chat.message":
		r.Events = activity.Said(activity.Prompt, activity.OpenCodePrompt(p.Get("output.parts")), p.Get("output.message.id").Str)
	case "tool.execute.after":
		r.Events = activity.Call{
			ID: p.Get("input.callID").Str, Name: p.Get("input.tool").Str, Input: p.Get("input.args"), Dir: r.Dir,
			Output: p.Get("output.output").Str, Exit: activity.Code(p.Get("output.metadata.exit")), Answers: p.Get("output.metadata.answers"),
		}.Events()
	case "message.part.updated": // The only news of a tool that threw.
		if call := activity.OpenCodeCall(p.Get("properties.part")); call.Failed {
			call.Dir = r.Dir
			r.Events, r.Silent = call.Events(), true
		}
	case "text.complete":
		r.Events = activity.Said(activity.Reply, p.Get("output.text").Str, p.Get("input.partID").Str)
		if p.Get("summary").Bool() {
			r.Events = activity.Summary(p.Get("output.text").Str)
		}
	case "session.reverted": // The plugin's own name, for a revert that can no longer be undone.
		if id := p.Get("messageID").Str; id != "" {
			r.Events = append(r.Events, activity.Rewound(id+":"))
		}
		r.Silent = true
	case "session.compacting":
		r.Events = mark(activity.Compact, "")
	case "session.idle", "session.execution.succeeded", "session.execution.failed":
		r.Events = mark(activity.Stop, p.Get("id").Str)
		if failure := p.Get("error"); failure.Exists() {
			r.Events[0] = activity.CutShort(activity.OpenCodeReason(failure), "")
		}
	case "session.execution.interrupted":
		r.Events = append(r.Events, activity.CutShort(activity.Interrupted, ""))
	case "prompt":
		r.Events = activity.Said(activity.Prompt, activity.Unquoted(p.Get("text").Str), p.Get("messageID").Str)
	case "execute.after":
		call := activity.OpenCode2Call(p)
		call.Dir = r.Dir
		r.Events = call.Events()
		r.Silent = call.Failed
	case "session.text.ended":
		r.Events = activity.Said(activity.Reply, p.Get("text").Str, p.Get("assistantMessageID").Str)
	case "session.compaction.ended":
		r.Events = activity.Summary(p.Get("text").Str)
	case "session.inbox.enqueued":
		r.Events = activity.OpenCodeFinding(p.Get("item.payload.text").Str)
	case "init", "dispose", "session.status", "file.edited", "todo.updated": // Nothing that other events lack.
	default:
		return r, false
	}
	if parent := activity.Field(p, "parent", "properties.info.parentID").Str; parent != "" {
		r.StartsSubagent = r.Has(activity.Start)
		r.Session = parent
		r.Events = activity.Delegated(r.Events)
		r.Silent = true
	}
	return r, true
}

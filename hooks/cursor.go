package hooks

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
	"ecc/hooks/transcript"
)

var cursorRow = Assistant{
	Name: "cursor", Title: "Cursor", adapter: cursor{}, Tested: RealExecutor,
	Events: []string{
		"sessionStart", "beforeSubmitPrompt", "afterFileEdit", "postToolUse", "postToolUseFailure",
		"afterAgentResponse", "subagentStart", "subagentStop", "preCompact", "stop", "sessionEnd",
	},
	HookFile: ".cursor/hooks.json", runsClaudeHooks: []Level{User, Project},
	Injects: everyInjection, Captures: butTodos,
	Clients:      []string{"cursor-vscode", "cursor"},
	Instructions: []string{"AGENTS.md", "CLAUDE.md", ".cursorrules", ".cursor/rules/"},
	start:        `{"hook_event_name":"sessionStart","conversation_id":"doctor","workspace_roots":[DIR]}`,
	Setup: Setup{
		Programs: []string{"cursor", "cursor-agent"}, InHome: []string{".cursor"}, InProject: []string{".cursor"},
		Launch: []string{"cursor-agent", "--"},
		Trust:  "trust the workspace, and approve the MCP server ecc",
		Hooks:  HookList{Seed: versionOne, Under: "hooks", Entry: `{%s,"timeout":10}`, Line: AnyShell, EmbedsPayload: true},
		Server: plainServer, ServerFiles: []string{".cursor/mcp.json"},
		User: UserConfig{InHome: ".cursor", HookFile: "hooks.json", ServerFiles: []string{"mcp.json"}},
	},
}

type cursor struct{}

// maxCursorContext leaves a margin: Cursor drops a text of over 10,000 characters whole.
const maxCursorContext = 9800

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
		if isCursorEditor(p) { // It may send its first request before this hook's text has come.
			r.Silent = true
			r.BriefLater = true
		}
	case "beforeSubmitPrompt":
		r.Events = activity.Said(activity.Prompt, p.Get("prompt").Str, turn)
	case "afterFileEdit":
		r.Events = keyedByWrite(activity.Call{Name: "write", Input: p, Dir: r.Dir}.Events())
		r.Silent = true
	case "postToolUse":
		call, result := cursorCall(p, r.Dir), activity.Decoded(p.Get("tool_output"))
		call.Output = strings.TrimSpace(activity.Text(result.Get("[stdout,stderr,output]")) + result.Str)
		call.Exit = activity.Code(result.Get("exitCode"))
		r.Events = keyedByWrite(call.Events())
	case "postToolUseFailure":
		call := cursorCall(p, r.Dir)
		call.Failed = true
		call.Output = p.Get("error_message").Str
		// The message is the command's own output. Only if there was none does it give the code.
		if code := activity.CodeAfter(call.Output, " "); code != nil && call.Output == fmt.Sprint("Command failed with exit code ", *code) {
			call.Exit = code
		}
		if !p.Get("is_interrupt").Bool() && p.Get("failure_type").Str != "permission_denied" {
			r.Events = call.Events()
		}
	case "afterAgentResponse":
		r.Events = activity.Said(activity.Reply, p.Get("text").Str, turn)
	case "subagentStart":
		r.Session = cmp.Or(p.Get("parent_conversation_id").Str, r.Session)
		r.StartsSubagent = true
	case "subagentStop":
		r.Session = cmp.Or(p.Get("parent_conversation_id").Str, r.Session)
		r.Events = activity.Found(p.Get("summary").Str)
		r.Silent = true
	case "preCompact":
		r.Events, r.BriefLater = mark(activity.Compact, ""), true
	case "stop":
		r.Events = append(r.Events, activity.CutShort(transcript.CursorReason(p.Get("status").Str), turn))
	case "sessionEnd":
		r.Events = mark(activity.End, turn)
	case "afterShellExecution": // postToolUse tells of it.
	default:
		return r, false
	}
	if parent := transcript.CursorParent(p.Get("transcript_path").Str); parent != "" || p.Get("parent_tool_call_id").Str != "" {
		r.Session = cmp.Or(parent, r.Session)
		r.Events = activity.Delegated(r.Events)
		r.Silent = true
	}
	return r, true
}

// isCursorEditor goes by the version: the CLI's is a date, and the SDK and editors without hooks are at 1.
func isCursorEditor(p gjson.Result) bool {
	major, _, _ := strings.Cut(p.Get("cursor_version").Str, ".")
	n := gjson.Parse(major).Int()
	return 2 <= n && n < 2000
}

// cursorCall reads a call, whose folder is empty if it is the workspace.
func cursorCall(p gjson.Result, workspace string) activity.Call {
	call := toolCall(p)
	call.Dir = cmp.Or(call.Dir, workspace)
	return call
}

// keyedByWrite names edits by their file's time. Two hooks tell of each, and share no id: afterFileEdit
// comes first and has the change, and postToolUse has the whole file but can take a reminder.
func keyedByWrite(events []activity.Event) []activity.Event {
	for i, e := range events {
		if e.Kind != activity.Edit {
			continue
		}
		if file, err := os.Stat(e.Path); err == nil {
			events[i] = e.Unnamed(activity.Digest(e.Path, file.ModTime().UTC().String()))
		}
	}
	return events
}

func (cursor) reply(event string, p gjson.Result, text string) any {
	reply := object{}
	if cursorEvent(event, p) == "beforeSubmitPrompt" {
		reply["continue"] = true
	}
	if letters := []rune(text); len(letters) > maxCursorContext {
		text = string(letters[:maxCursorContext]) + "…\n</ecc-memory>"
	}
	if text != "" {
		reply["additional_context"] = text
	}
	return reply
}

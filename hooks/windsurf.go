package hooks

import (
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// Devin Local is the current agent and Cascade the legacy one.
var windsurfRow = Assistant{
	Name: "windsurf", Title: "Windsurf", adapter: windsurf{}, Tested: Documentation,
	Events:   []string{"SessionStart", "UserPromptSubmit", "PostToolUse", "PostCompaction", "Stop", "SessionEnd"},
	HookFile: ".devin/hooks.v1.json", runsClaudeHooks: []Level{User, Project},
	LegacyEvents: []string{
		"pre_user_prompt", "post_read_code", "post_write_code", "post_run_command",
		"post_mcp_tool_use", "post_cascade_response",
	},
	LegacyHookFile: ".windsurf/hooks.json",
	LegacyHooks:    HookList{Under: "hooks", Entry: `{%s,"show_output":false}`, Line: Posix, WindowsKey: "powershell", WindowsLine: PowerShell},
	Injects:        butSubagents, Captures: everyCapture,
	Clients:        []string{"windsurf", "windsurf-client", "devin"},
	Instructions:   []string{"AGENTS.md", ".windsurfrules", ".windsurf/rules/", ".devin/rules/"},
	LaunchVariable: "DEVIN_PROJECT_DIR",
	start:          `{"hook_event_name":"SessionStart","session_id":"doctor","source":"startup"}`,
	Setup: Setup{
		Programs: []string{"windsurf", "devin"}, InHome: []string{".codeium/windsurf", ".config/devin"}, InProject: []string{".windsurf", ".devin"},
		Launch: []string{"devin", "--"},
		Trust: "leave Restricted Mode and approve the MCP tools; for Cascade, copy " +
			".engram-cc/assistant-configs/windsurf.mcp_config.json into your own MCP settings",
		Hooks:  HookList{Under: "hooks", Entry: groupEntry, Line: AnyShell}, // Devin Local does not say which shell it uses on Windows.
		Server: plainServer, ServerFiles: []string{".devin/mcp_config.json"},
		User: UserConfig{
			InHome: ".config/devin", Variable: "XDG_CONFIG_HOME", WindowsVariable: "APPDATA", InVariable: "devin",
			HookFile: "config.json", ServerFiles: []string{"mcp_config.json"},
		},
	},
}

// windsurf serves both of Windsurf's agents, whose event names do not overlap.
type windsurf struct{ nested }

func (windsurf) read(event string, p gjson.Result) (Report, bool) {
	if strings.Contains(event, "_") {
		return readCascade(event, p)
	}
	return readDevin(event, p)
}

func readDevin(event string, p gjson.Result) (Report, bool) {
	r := Report{Session: p.Get("session_id").Str, Dir: p.Get("cwd").Str}
	turn := p.Get("prompt_id").Str
	switch event {
	case "SessionStart":
		r.Events = started(p.Get("source").Str)
	case "UserPromptSubmit":
		r.Events = activity.Said(activity.Prompt, p.Get("prompt").Str, turn)
	case "PostToolUse":
		call, response := toolCall(p), p.Get("tool_response")
		call.Output = activity.Text(response.Get("[output,error]"))
		call.Failed = response.Get("success").Type == gjson.False
		call.Exit = activity.CodeAfter(call.Output, "Exit code: ") // A command that is still running has none.
		r.Events = call.Events()
	case "PostCompaction":
		r.Events = append(mark(activity.Compact, ""), activity.Summary(p.Get("summary").Str)...)
		r.BriefLater = true
	case "Stop":
		r.Events = turnEnded(p.Get("last_assistant_message").Str, turn)
	case "SessionEnd":
		r.Events = mark(activity.End, turn)
	default:
		return r, false
	}
	return r, true
}

// readCascade reads the legacy agent, which takes no text and reports no output or exit code.
func readCascade(event string, p gjson.Result) (Report, bool) {
	info, turn := p.Get("tool_info"), p.Get("execution_id").Str
	r := Report{Session: p.Get("trajectory_id").Str, Silent: true}
	switch event {
	case "pre_user_prompt":
		r.Events = activity.Said(activity.Prompt, info.Get("user_prompt").Str, turn)
	case "post_read_code":
		r.Events = activity.Call{Name: "read", Input: info}.Events()
	case "post_write_code":
		r.Events = activity.Call{Name: "write", Input: info}.Events()
	case "post_run_command":
		r.Events = activity.Call{Name: "shell", Input: info}.Events()
	case "post_mcp_tool_use":
		name := "mcp__" + info.Get("mcp_server_name").Str + "__" + info.Get("mcp_tool_name").Str
		r.Events = activity.Call{Name: name, Input: info.Get("mcp_tool_arguments")}.Events()
	case "post_cascade_response":
		r.Events = turnEnded(info.Get("response").Str, turn)
	default:
		return r, false
	}
	return r, true
}

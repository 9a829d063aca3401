package hooks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
	"ecc/hooks/transcript"
)

var claudeCodeRow = Assistant{
	Name: "claude-code", Title: "Claude Code", adapter: claudeCode{}, Tested: RealClient,
	Events: []string{
		"SessionStart", "UserPromptSubmit", "PostToolUse", "PostToolUseFailure",
		"SubagentStart", "SubagentStop", "PreCompact", "Stop", "StopFailure", "Interrupt", "SessionEnd",
	},
	HookFile: ".claude/settings.local.json",
	Injects:  everyInjection, Captures: everyCapture,
	Clients:        []string{"claude-code"},
	Instructions:   []string{"CLAUDE.md|.claude/CLAUDE.md|AGENTS.md", ".claude/CLAUDE.md", "CLAUDE.local.md", ".claude/rules/"},
	LaunchVariable: "CLAUDE_PROJECT_DIR", SessionVariable: "CLAUDE_CODE_SESSION_ID",
	start: commonStart,
	Setup: Setup{
		Programs: []string{"claude"}, InHome: []string{".claude"}, InProject: []string{".claude"},
		Launch: []string{"claude", "--"},
		Trust:  "trust the folder, then choose to use the MCP server ecc (the default answer skips it)",
		Hooks:  HookList{Under: "hooks", Entry: groupEntry, Line: PosixGroup},
		Server: stdioServer, ServerFiles: []string{".mcp.json"},
		User: UserConfig{InHome: ".claude", Variable: "CLAUDE_CONFIG_DIR", HookFile: "settings.json", ServerFiles: []string{".claude.json"}},
	},
}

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
		if slices.ContainsFunc(r.Events, isCommand) && p.Get("agent_id").Str == "" {
			awaitCall(p)
		}
	case "PreCompact":
		r.Events = mark(activity.Compact, "")
	case "Stop":
		r.Events = turnEnded(p.Get("last_assistant_message").Str, turn)
	case "SessionEnd":
		r.Events = mark(activity.End, turn)
	case "StopFailure":
		r.Events = append(r.Events, activity.CutShort(activity.ErrorReason(p.Get("error").Str), turn))
	case "Interrupt":
		r.Events = append(r.Events, activity.CutShort(activity.Interrupted, turn))
	case "SubagentStop":
		if p.Get("agent_type").Str != "" { // The host's own helpers, such as the one that compacts, have none.
			r.Events = activity.Found(p.Get("last_assistant_message").Str)
		}
	case "SubagentStart":
		r.StartsSubagent = true
	case "PostCompact": // The transcript has the summary.
	default:
		return r, false
	}
	if p.Get("agent_id").Str != "" {
		r.Events, r.Silent = activity.Delegated(r.Events), true
		return r, true
	}
	r.Transcript = p.Get("transcript_path").Str
	r.Turn = turn
	r.Shell = r.Dir
	for i, e := range r.Events {
		if isCommand(e) && activity.MayChangeFolder(e.Text) {
			r.Events[i].Dir = ""
		}
	}
	return r, true
}

func isCommand(e activity.Event) bool { return e.Kind == activity.Command }

// awaitCall waits for the transcript to tell of a call, which Claude Code writes up to 100 ms late.
// What was said before a command failed must not be stored after it, where it would read as news of it.
func awaitCall(p gjson.Result) {
	const step, limit = 10 * time.Millisecond, 250 * time.Millisecond
	log, id := p.Get("transcript_path").Str, p.Get("tool_use_id").Str
	if _, err := os.Stat(filepath.Dir(log)); err != nil || log == "" || id == "" {
		return
	}
	for begun := time.Now(); transcript.LastLines(log, id) == nil && time.Since(begun) < limit; {
		time.Sleep(step)
	}
}

// toolCall reads the fields that Claude Code, and those that copy it, give a call.
func toolCall(p gjson.Result) activity.Call {
	return activity.Call{
		ID: p.Get("tool_use_id").Str, Name: p.Get("tool_name").Str, Input: p.Get("tool_input"), Dir: p.Get("cwd").Str,
	}
}

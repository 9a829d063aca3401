package hooks

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
	"ecc/hooks/transcript"
)

// One file serves the CLI and VS Code. Only the CLI is tested for real.
var copilotRow = Assistant{
	Name: "copilot", Title: "GitHub Copilot", adapter: copilot{}, Tested: RealClient,
	Events: []string{
		"sessionStart", "userPromptSubmitted", "postToolUse", "postToolUseFailure",
		"subagentStart", "preCompact", "agentStop", "sessionEnd",
	},
	HookFile: ".github/hooks/ecc.json", runsClaudeHooks: []Level{Project},
	Injects: everyInjection, Captures: everyCapture,
	Clients:        []string{"copilot-cli", "visual studio code", "visual studio code - insiders"},
	Instructions:   []string{"AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md", ".github/instructions/"},
	LaunchVariable: "COPILOT_PROJECT_DIR", SessionVariable: "COPILOT_AGENT_SESSION_ID",
	start: `{"sessionId":"doctor","source":"new","cwd":DIR}`,
	Setup: Setup{
		Programs: []string{"copilot"}, InHome: []string{".copilot"}, InProject: []string{".github/copilot-instructions.md"},
		Launch: []string{"copilot", "-i"},
		Trust:  "trust the folder (`copilot -p` silently skips ecc until then); in VS Code, also confirm the MCP server",
		Hooks:  HookList{Seed: versionOne, Under: "hooks", Entry: commandEntry, Line: Posix, WindowsKey: "powershell", WindowsLine: PowerShell},
		Server: stdioServer, ServerFiles: []string{".mcp.json"},
		User: UserConfig{InHome: ".copilot", Variable: "COPILOT_HOME", HookFile: "hooks/ecc.json", ServerFiles: []string{"mcp-config.json"}},
	},
}

// copilotWait leaves a hook within its second even if the lock is held too.
const copilotWait = 400 * time.Millisecond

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
	parent := activity.Field(p, "parentAgentId", "parent_agent_id").Str
	if parent != "" { // A subagent's hooks have a session id of their own.
		r.Session = parent
	} else {
		r.Transcript = copilotTranscript(p, r.Session)
	}
	r.OnlyReplies = true
	switch copilotEvent(event) {
	case "SessionStart":
		r.Events = started(p.Get("source").Str)
	case "UserPromptSubmit":
		prompt := strings.TrimPrefix(p.Get("prompt").Str, "[[PLAN]] ") // The CLI's mark of its plan mode.
		r.Events = append(copilotReply(r.Transcript, 0), activity.Said(activity.Prompt, prompt, "")...)
	case "PostToolUse", "PostToolUseFailure":
		call := activity.Call{
			Name: activity.Field(p, "toolName", "tool_name").Str, Input: activity.Field(p, "toolArgs", "tool_input"), Dir: r.Dir,
		}
		if call.Name == "exit_plan_mode" {
			call.Plan = transcript.CopilotPlan(r.Transcript)
		}
		result := activity.Field(p, "toolResult.resultType", "tool_result.result_type").Str
		output := activity.Field(p, "error", "toolResult.textResultForLlm", "tool_result.text_result_for_llm", "tool_response")
		if result != "denied" && result != "rejected" {
			r.Events = call.CopilotResult(activity.Text(output), result == "failure" || p.Get("error").Str != "").Events()
		}
	case "PreCompact":
		r.Events, r.BriefLater = mark(activity.Compact, ""), true
	case "Stop":
		r.Events = append(copilotReply(r.Transcript, copilotWait), mark(activity.Stop, "")...)
	case "SessionEnd":
		r.Events = append(copilotReply(r.Transcript, copilotWait), mark(activity.End, "")...)
	case "SubagentStart":
		r.StartsSubagent = true
	default:
		return r, false
	}
	if parent != "" {
		r.Events = activity.Delegated(r.Events)
		r.Silent = true
		r.BriefLater = false
	}
	return r, true
}

// copilotTranscript returns where the session's transcript is or will be, or "" if this host keeps none.
func copilotTranscript(p gjson.Result, session string) string {
	log := activity.Field(p, "transcriptPath", "transcript_path").Str
	if home, err := os.UserHomeDir(); log == "" && err == nil {
		folder := cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(home, ".copilot"))
		log = filepath.Join(folder, "session-state", filepath.Base(session), "events.jsonl")
	}
	if _, err := os.Stat(filepath.Dir(log)); err != nil {
		return ""
	}
	return log
}

// copilotReply finds a turn's last words, which only the transcript has. The CLI writes
// that once it has been quiet for 100 ms, so after a quick turn even the file may be missing.
// The end of a turn or session waits a little for it, and the next prompt looks again.
func copilotReply(log string, wait time.Duration) []activity.Event {
	const step = 10 * time.Millisecond
	if log == "" {
		return nil
	}
	for ; ; wait -= step {
		var last gjson.Result
		for _, line := range transcript.LastLines(log, `.message"`) {
			kind := line.Get("type").Str
			isMessage := kind == "user.message" || kind == "assistant.message"
			if isMessage && !transcript.IsCopilotSubagents(line) {
				last = line
			}
		}
		if last.Get("type").Str == "assistant.message" && !last.Get("data.toolRequests.0").Exists() {
			reply := activity.Said(activity.Reply, last.Get("data.content").Str, last.Get("id").Str)
			for i := range reply {
				reply[i].Time = activity.Time(last.Get("timestamp"))
			}
			return reply
		}
		if wait <= 0 {
			return nil
		}
		time.Sleep(step)
	}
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

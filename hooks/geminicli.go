package hooks

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
	"ecc/hooks/transcript"
)

var geminiRow = Assistant{
	Name: "gemini-cli", Title: "Gemini CLI", adapter: geminiCLI{}, Tested: RealClient,
	Events:   []string{"SessionStart", "BeforeAgent", "AfterTool", "PreCompress", "AfterAgent", "SessionEnd"},
	HookFile: ".gemini/settings.json",
	Injects:  butSubagents, Captures: everyCapture,
	Clients:        []string{"gemini-cli-mcp-client"},
	Instructions:   []string{"GEMINI.md"},
	LaunchVariable: "GEMINI_PROJECT_DIR",
	start:          commonStart,
	Setup: Setup{
		Programs: []string{"gemini"}, InHome: []string{".gemini/settings.json"}, InProject: []string{".gemini"},
		Launch: []string{"gemini", "-i"},
		Trust:  "trust the folder, and start it at the project's root", UserTrust: "trust the folders that you work in",
		Hooks: HookList{
			Under: "hooks", Line: PosixOrPowerShell,
			Entry: `{"hooks":[{"name":"ecc","type":"command",%s,"timeout":10000}]}`, // In milliseconds.
		},
		Server: plainServer, ServerFiles: []string{".gemini/settings.json"},
		User: UserConfig{
			InHome: ".gemini", Variable: "GEMINI_CLI_HOME", InVariable: ".gemini",
			HookFile: "settings.json", ServerFiles: []string{"settings.json"},
		},
	},
}

type geminiCLI struct{ nested }

func (geminiCLI) read(event string, p gjson.Result) (Report, bool) {
	r := Report{Session: p.Get("session_id").Str, Dir: p.Get("cwd").Str}
	r.Transcript = p.Get("transcript_path").Str
	r.OnlyReplies = true
	switch event {
	case "SessionStart":
		r.Events = started(p.Get("source").Str)
	case "BeforeAgent":
		r.Events = activity.Said(activity.Prompt, p.Get("prompt").Str, "")
	case "AfterTool":
		response := p.Get("tool_response")
		output := activity.Text(activity.Field(response, "error.message", "llmContent"))
		call := toolCall(p).GeminiResult(output, activity.Field(response, "error").Exists())
		call.File = response.Get("returnDisplay.filePath").Str
		call.Plan = transcript.PlanFile(call.ApprovedPlanFile())
		r.Events = call.Events()
	case "PreCompress":
		// The trigger "auto" comes before every model request, compressed or not.
		if p.Get("trigger").Str != "auto" || geminiJustCompressed(p.Get("transcript_path").Str) {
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

// geminiJustCompressed reports whether the model request before this one followed
// an automatic compression. Only the transcript shows one: it drops the old
// messages in a patch. After a manual one, the next prompt has carried the brief.
func geminiJustCompressed(log string) bool {
	const leastDropped = 4 // Fewer are notices being tidied away.
	if transcript.LastLines(log, `"removeIds"`) == nil {
		return false
	}
	answers := map[string]bool{}
	for _, line := range slices.Backward(transcript.LastLines(log)) {
		switch kind := line.Get("type").Str; {
		case line.Get("$patch.removeIds.#").Int() >= leastDropped:
			return len(answers) == 1
		case kind == "gemini":
			answers[line.Get("id").Str] = true
		case kind == "user" && strings.Contains(activity.Text(line.Get("content")), "ecc-memory"):
			return false
		}
	}
	return false
}

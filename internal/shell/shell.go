// Package shell tells who is running this process: a person, or an assistant through its shell.
//
// It keeps an assistant from taking a person's decisions by accident. One that means to can unset a variable.
package shell

import (
	"fmt"
	"os"
)

// A Mark is a variable that an assistant sets for the commands it runs.
type Mark struct{ Variable, Assistant string }

// Marks has Kilo before OpenCode, whose variable it sets too.
var Marks = []Mark{
	{"CLAUDECODE", "claude-code"},
	{"CLAUDE_CODE_SESSION_ID", "claude-code"},
	{"CODEX_THREAD_ID", "codex"},
	{"CODEX_SESSION_ID", "codex"},
	{"GEMINI_CLI", "gemini-cli"},
	{"COPILOT_CLI", "copilot"},
	{"COPILOT_AGENT_SESSION_ID", "copilot"},
	{"CURSOR_AGENT", "cursor"},
	{"CURSOR_CONVERSATION_ID", "cursor"},
	{"DEVIN_PROJECT_DIR", "windsurf"},
	{"ANTIGRAVITY_AGENT", "antigravity"},
	{"ANTIGRAVITY_CONVERSATION_ID", "antigravity"},
	{"KILO_PID", "kilo"},
	{"OPENCODE", "opencode"},
}

// Assistant returns the name of the assistant whose shell this is, or "".
func Assistant() string {
	for _, mark := range Marks {
		if os.Getenv(mark.Variable) != "" {
			return mark.Assistant
		}
	}
	return ""
}

// RequirePerson refuses an act in an assistant's shell, and says by which command the person can do it.
func RequirePerson(act, command string) error {
	assistant := Assistant()
	if assistant == "" {
		return nil
	}
	return fmt.Errorf("only a person can %s, and this shell is %s's (leave it to the user, who can run `%s` in a terminal outside the assistant)",
		act, assistant, command)
}

package activity

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"
)

// The modes of a run that is not a person's own conversation.
const (
	Headless = "headless"
	Review   = "review"
)

// scriptEntrypoints are how Claude Code names `claude -p`, its SDKs and its CI action.
// Its editors and apps drive the SDK under names of their own.
var scriptEntrypoints = []string{"sdk-cli", "sdk-ts", "sdk-py", "claude-code-github-action"}

// ClaudeMode is the mode of a Claude Code run that has this entrypoint.
func ClaudeMode(entrypoint string) string {
	if slices.Contains(scriptEntrypoints, entrypoint) {
		return Headless
	}
	return ""
}

// IsAutomaticSource reports whether Claude Code's name for a prompt's source is not a person or their script.
func IsAutomaticSource(source string) bool {
	return slices.Contains([]string{"system", "loop_wakeup", "schedule_wakeup", "poll_event"}, source)
}

// A CodexRun is what the first record of a Codex transcript says of its thread.
type CodexRun struct {
	Session   string // For a subagent that the model started, its parent's.
	Mode      string
	Delegated bool // Its prompts are not a person's.
	// Internal is Codex's own housekeeping, such as judging a request for approval.
	// It quotes other sessions, and nothing of it is kept.
	Internal bool
}

// ReadCodexRun reads the payload of a session_meta record.
func ReadCodexRun(meta gjson.Result) CodexRun {
	subagent := meta.Get("source.subagent")
	parent := subagent.Get("thread_spawn.parent_thread_id").Str
	run := CodexRun{Session: cmp.Or(parent, meta.Get("id").Str), Delegated: subagent.Exists()}
	switch {
	case subagent.Str == "review":
		run.Mode = Review
	case parent != "":
		if meta.Get("originator").Str == "codex_exec" {
			run.Mode = Headless
		}
	case subagent.Exists(), meta.Get("source.internal").Exists():
		run.Internal = true
	case meta.Get("source").Str == "exec", meta.Get("thread_source").Str == "automation":
		run.Mode = Headless
	}
	return run
}

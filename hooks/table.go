package hooks

// Assistants lists the rows, each of which is in the file named after its assistant.
var Assistants = []Assistant{
	claudeCodeRow, codexRow, geminiRow, copilotRow, openCodeRow, kiloRow, cursorRow, windsurfRow, antigravityRow,
}

var (
	everyInjection = []Injection{AtStart, AfterCompaction, AtPrompt, AfterTool, AtSubagent}
	butSubagents   = []Injection{AtStart, AfterCompaction, AtPrompt, AfterTool}
	everyCapture   = []Capture{Prompts, Replies, Edits, Commands, Failures, Todos}
	butTodos       = []Capture{Prompts, Replies, Edits, Commands, Failures}
)

// commonStart is the payload of Claude Code's first hook, which several hosts have adopted.
const commonStart = `{"hook_event_name":"SessionStart","session_id":"doctor","source":"startup","cwd":DIR}`

package activity

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	maxEditBytes      = 1000 // Enough to find a change by its words; Git has the rest.
	maxArgumentsBytes = 300  // A pattern, a URL or a sentence.
)

// Call is a finished tool call, in any assistant's vocabulary.
type Call struct {
	ID     string // Empty if the assistant gives none.
	Name   string
	Input  gjson.Result
	Dir    string // What relative paths start from, if known.
	Output string
	Exit   *int   // A command's exit code, if known.
	Failed bool   // The assistant reported an error.
	Item   string // The id that the assistant gave to a new to-do.
	// Denied is set if the host says that the call never ran, and Typed if it says that the output is the person's reason.
	Denied, Typed bool
	// Response is Claude Code's structured account of the result.
	Response gjson.Result
	// Answers are what the person chose in OpenCode's question tool.
	Answers gjson.Result
	// File is the one that was written, if the host says. Plan is the text of the file that a call asks approval for.
	File, Plan string
}

// tools says what each tool does, by its lower-case name. Any other tool is
// recorded by name and arguments.
var tools = []struct {
	events func(Call) []Event
	names  []string
}{
	{Call.read, []string{"read", "read_file", "view", "view_file", "notebookread", "notebook_read", "readfile"}},
	{Call.edit, []string{
		"write", "edit", "multiedit", "notebookedit", "notebook_edit", "create", "delete", "strreplace", "str_replace",
		"write_file", "replace", "create_file", "replace_string_in_file", "insert_edit_into_file",
		"write_to_file", "replace_file_content", "multi_replace_file_content",
	}},
	{Call.editor, []string{"str_replace_editor"}},
	{Call.edits, []string{"multi_replace_string_in_file"}},
	{Call.patch, []string{"apply_patch", "applypatch", "patch"}},
	{Call.command, []string{
		"bash", "shell", "powershell", "exec", "exec_command", "shell_command", "local_shell",
		"run_shell_command", "run_in_terminal", "run_command",
	}},
	{Call.checklist, []string{"todowrite", "todo_write", "write_todos", "update_plan", "manage_todo_list"}},
	{Call.task, []string{"taskcreate", "taskupdate"}},
	{Call.trackedTask, []string{"tracker_create_task", "tracker_update_task"}},
	{Call.sqlTodos, []string{"sql"}},
	{Call.exitPlanMode, []string{"exitplanmode"}},
	{Call.claudeAnswers, []string{"askuserquestion"}},
	{Call.codexAnswers, []string{"request_user_input"}},
	{Call.planVerdict, []string{"exit_plan_mode"}},
	{Call.askUser, []string{"ask_user"}},
	{Call.openCodeAnswers, []string{"question"}},
	{Call.devinAnswers, []string{"ask_user_question"}},
	{Call.antigravityAnswers, []string{"ask_question"}},
	{Call.cursorPlan, []string{"createplan"}},
	{Call.openCodeDelegation, []string{"subagent"}},
	{Call.devinDelegation, []string{"run_subagent", "read_subagent"}},
	{Call.delegation, []string{"agent", "task"}},
	{Call.geminiDelegation, []string{"invoke_agent"}},
	{func(Call) []Event { return nil }, []string{"toolsearch", "tool_search", "report_intent", "write_stdin", "complete_task"}},
}

// Events returns what the call did: nothing for ecc's own tools, and several
// events for a call that changed several files.
func (c Call) Events() []Event {
	if c.Name == "" {
		return nil
	}
	c.Input = Decoded(c.Input)
	c.Output = strings.TrimSpace(WithoutInjected(c.Output))
	describe := Call.other
	for _, tool := range tools {
		if slices.Contains(tool.names, strings.ToLower(c.Name)) {
			describe = tool.events
		}
	}
	if c.refused() {
		describe = Call.refusal
	} else if c.isEcc() {
		return nil
	}
	return named(describe(c), c.ID)
}

func (c Call) path() string {
	field := Field(c.Input, "file_path", "filePath", "path", "absolute_path", "notebook_path", "AbsolutePath", "TargetFile")
	return Resolve(c.Dir, field.Str)
}

func (c Call) read() []Event { return c.file(Read, "") }

func (c Call) edit() []Event {
	if c.isPlanDraft() || c.isArtifact() {
		return nil
	}
	return c.file(Edit, Text(Field(c.Input,
		"content", "contents", "file_text", "new_string", "newString", "new_str", "new_source", "code",
		"CodeContent", "ReplacementContent", "edits.#.new_string", "ReplacementChunks.#.ReplacementContent")))
}

// editor is one tool that reads or writes, as its command argument says.
func (c Call) editor() []Event {
	if c.Input.Get("command").Str == "view" {
		return c.read()
	}
	return c.edit()
}

func (c Call) edits() []Event {
	var events []Event
	for _, replacement := range c.Input.Get("replacements").Array() {
		c.Input = replacement
		events = append(events, c.edit()...)
	}
	return events
}

func (c Call) file(kind, written string) []Event {
	path := c.path()
	switch {
	case path == "":
		return c.other()
	case c.Failed: // It keeps its path, so that ignore rules apply to the error too.
		return []Event{{Kind: Tool, Text: c.Name + " " + baseName(path), Path: path, Exit: new(1), Output: c.Output}}
	}
	return []Event{{Kind: kind, Path: path, Text: Excerpt(written, maxEditBytes)}}
}

// withOutput keeps the output too: it is the person's choice.
func (c Call) withOutput() []Event {
	events := c.other()
	events[0].Output = c.Output
	return events
}

func (c Call) other() []Event {
	words := []string{c.Name}
	arguments := c.Input.Map()
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if value := arguments[name].Str; value != "" {
			words = append(words, value)
		}
	}
	event := Event{Kind: Tool, Text: Excerpt(strings.Join(words, " "), maxArgumentsBytes)}
	if c.Failed {
		event.Exit, event.Output = new(1), c.Output
	}
	return []Event{event}
}

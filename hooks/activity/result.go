package activity

import (
	"strings"

	"github.com/tidwall/gjson"
)

// The functions here read how a call ended, in the forms that an assistant's
// hooks and its transcript have in common.

// ClaudeResult records Claude Code's output for a call, and its structured
// response. A command in the background has not exited yet.
func (c Call) ClaudeResult(output string, response gjson.Result, failed bool) Call {
	c.Output, c.Failed, c.Item = output, failed, response.Get("task.id").String()
	c.Response = response
	if first, rest, _ := strings.Cut(output, "\n"); failed && strings.HasPrefix(first, "Exit code ") {
		c.Exit, c.Output = CodeAfter(first, "Exit code "), rest
	}
	unfinished := response.Get("interrupted").Bool() || response.Get("backgroundTaskId").Exists() ||
		c.Input.Get("run_in_background").Bool()
	if !failed && !unfinished {
		c.Exit = new(0)
	}
	if _, inside, _, ok := cutElement(c.Output, "tool_use_error"); ok {
		c.Output = inside
		isUnrunCommand := c.Name == "Bash" && strings.HasPrefix(output, "<tool_use_error>")
		c.Denied = c.Denied || isUnrunCommand
	}
	return c
}

// GeminiResult records what Gemini CLI told the model. For a command that is
// a report with labelled lines, which names the exit code only if it is not 0.
func (c Call) GeminiResult(output string, failed bool) Call {
	output = strings.TrimSpace(WithoutInjected(output))
	output = strings.TrimSuffix(strings.TrimPrefix(output, "<untrusted_context>\n"), "\n</untrusted_context>")
	c.Output, c.Failed = output, failed
	if c.Name != "run_shell_command" || failed {
		return c
	}
	if !c.Input.Get("is_background").Bool() {
		c.Exit = new(0)
	}
	for {
		end := strings.LastIndexByte(c.Output, '\n')
		label, value, _ := strings.Cut(c.Output[end+1:], ": ")
		switch label {
		case "Exit Code":
			c.Exit = CodeAfter(":"+value, ":")
		case "Signal", "Error":
			if value != "(none)" {
				c.Output = afterLabel(c.Output)
				return c
			}
		case "Process Group PGID", "Background PIDs":
		default:
			c.Output = afterLabel(c.Output)
			return c
		}
		c.Output = c.Output[:max(end, 0)]
	}
}

// afterLabel drops the head of Gemini's report, where older versions repeat the command.
func afterLabel(report string) string {
	if _, output, ok := strings.Cut("\n"+report, "\nOutput: "); ok {
		return strings.TrimPrefix(output, "(empty)")
	}
	return report
}

// CopilotResult records Copilot's text for a call, which for a command ends
// in a line such as <shellId: 0 completed with exit code 3>.
func (c Call) CopilotResult(output string, failed bool) Call {
	output, _, _ = strings.Cut(output, "\n\nTool \""+c.Name+"\" succeeded. Additional guidance from")
	c.Output, c.Failed = strings.TrimSpace(output), failed
	end := strings.LastIndexByte(c.Output, '\n')
	last := c.Output[end+1:]
	if strings.HasPrefix(last, "<") && strings.Contains(last, " with exit code ") {
		c.Exit, c.Output = CodeAfter(last, " with exit code "), c.Output[:max(end, 0)]
	} else if code := CodeAfter(last, "exited with code "); code != nil { // VS Code
		c.Exit = code
	}
	return c
}

// CodexCommand reads the record that Codex's transcript keeps of a finished command.
func CodexCommand(record gjson.Result) Call {
	return Call{
		ID: Field(record, "call_id", "id").Str, Name: "shell", Input: record, Dir: fromURL(record.Get("cwd").Str),
		Output: Field(record, "aggregated_output", "stdout").Str, Exit: Code(record.Get("exit_code")),
	}
}

// OpenCodeCall reads a tool part of an OpenCode or Kilo message.
func OpenCodeCall(part gjson.Result) Call {
	state := part.Get("state")
	return Call{
		ID: part.Get("callID").Str, Name: part.Get("tool").Str, Input: state.Get("input"),
		Output: Field(state, "error", "output").Str, Exit: Code(state.Get("metadata.exit")),
		Failed: state.Get("status").Str == "error", Answers: state.Get("metadata.answers"),
	}
}

// OpenCodePrompt joins the parts of a message that the person wrote.
func OpenCodePrompt(parts gjson.Result) string {
	var texts []string
	for _, part := range parts.Array() {
		if part.Get("type").Str == "text" && !part.Get("synthetic").Bool() && !part.Get("ignored").Bool() {
			texts = append(texts, Unquoted(strings.TrimSpace(part.Get("text").Str)))
		}
	}
	return strings.Join(texts, "\n")
}

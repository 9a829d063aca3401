package activity

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// OpenCode2Call reads a finished call as OpenCode 2 keeps it in a message.
func OpenCode2Call(item gjson.Result) Call {
	state := item.Get("state")
	call := Call{
		ID: item.Get("id").Str, Name: item.Get("name").Str, Input: state.Get("input"),
		Output: Text(Field(state, "error.message", "content")), Exit: Code(state.Get("metadata.exit")),
		Failed: state.Get("status").Str == "error", Answers: state.Get("metadata.answers"),
	}
	if call.Exit != nil {
		call.Output = state.Get("content.0.text").Str // What follows it only repeats the exit code.
	}
	// Its models reach MCP servers through a script.
	used := state.Get("metadata.toolCalls.#.tool").Array()
	isAnothers := func(tool gjson.Result) bool { return !strings.HasPrefix(tool.Str, "ecc.") }
	if len(used) > 0 && !slices.ContainsFunc(used, isAnothers) {
		return Call{}
	}
	return call
}

// openCodeAnswers reads the question tool of OpenCode and Kilo, whose answers are in their questions' order.
func (c Call) openCodeAnswers() []Event {
	if c.Failed || !c.Answers.IsArray() {
		return c.withOutput()
	}
	answers := c.Answers.Array()
	var events []Event
	for i, question := range c.Input.Get("questions").Array() {
		if i >= len(answers) {
			break
		}
		var parts []string
		for _, answer := range answers[i].Array() {
			parts = append(parts, described(question, answer.Str))
		}
		events = append(events, answered(question.Get("question").Str, parts)...)
	}
	return events
}

func (c Call) openCodeDelegation() []Event { return append(c.other(), OpenCodeFinding(c.Output)...) }

// OpenCodeFinding returns the result in a text with which OpenCode 2 says that a subagent has finished.
func OpenCodeFinding(text string) []Event {
	opening, rest, _ := strings.Cut(text, ">\n")
	if !strings.HasPrefix(opening, "<subagent ") || !strings.Contains(opening, ` state="completed"`) {
		return nil
	}
	return Found(strings.TrimSuffix(strings.TrimSpace(rest), "</subagent>"))
}

// OpenCodeReason is why a turn ended with that error, as either version of OpenCode gives it.
func OpenCodeReason(failure gjson.Result) string {
	const tooManyRequests = 429
	kind := failure.Get("type").Str
	switch {
	case failure.Get("name").Str == "MessageAbortedError":
		return Interrupted
	case kind == "provider.quota", strings.HasSuffix(kind, "-limit"), failure.Get("data.statusCode").Int() == tooManyRequests:
		return Limit
	}
	return Error
}

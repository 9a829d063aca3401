package activity

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// AntigravityCall reads a call, as a hook's payload and the transcript both have it. Its id is its result's step.
func AntigravityCall(call gjson.Result, step int64) Call {
	return Call{ID: fmt.Sprint(step), Name: call.Get("name").Str, Input: decodedArguments(call.Get("args"))}
}

// decodedArguments undoes the second JSON encoding that some versions give each value.
func decodedArguments(arguments gjson.Result) gjson.Result {
	decoded := map[string]json.RawMessage{}
	for name, value := range arguments.Map() {
		if inner := Decoded(value); !inner.IsObject() { // An object is a JSON file's content.
			value = inner
		}
		decoded[name] = json.RawMessage(value.Raw)
	}
	encoded, err := json.Marshal(decoded)
	if err != nil {
		return arguments
	}
	return gjson.ParseBytes(encoded)
}

// AntigravityResult records the transcript's step for a call's result. Only its first
// sentence says how a command ended, and one that is still running has no such sentence.
func (c Call) AntigravityResult(step gjson.Result) Call {
	c.Failed = step.Get("status").Str == "ERROR" || step.Get("type").Str == "ERROR_MESSAGE"
	c.Output = strings.TrimSpace(Field(step, "error", "content").Str)
	for _, label := range []string{"Created At: ", "Completed At: "} {
		if strings.HasPrefix(c.Output, label) {
			_, c.Output, _ = strings.Cut(c.Output, "\n")
		}
	}
	verdict, output, _ := strings.Cut(strings.TrimSpace(c.Output), "\n")
	switch {
	case c.Name != "run_command":
		return c
	case strings.HasPrefix(verdict, "The command exited with code "):
		c.Exit = CodeAfter(verdict, "code ")
	case strings.HasPrefix(verdict, "The command failed with exit code: "):
		c.Exit = CodeAfter(verdict, "code: ")
	case verdict == "The command completed successfully.":
		c.Exit = new(0)
	default:
		return c
	}
	c.Output = strings.TrimPrefix(strings.TrimSpace(output), "Output:")
	return c
}

// antigravityAnswers reads Antigravity's question tool, whose result labels the answers A1, A2 and so on.
func (c Call) antigravityAnswers() []Event {
	if c.Failed {
		return c.other()
	}
	var events []Event
	for i, question := range c.Input.Get("questions").Array() {
		_, answer, _ := strings.Cut("\n"+c.Output, fmt.Sprintf("\nA%d: ", i+1))
		answer, _, _ = strings.Cut(answer, fmt.Sprintf("\nA%d: ", i+2))
		if strings.TrimSpace(answer) != "User Skipped" {
			events = append(events, answered(question.Get("question").Str, []string{answer})...)
		}
	}
	return events
}

// AntigravityApproval returns the name of the document that a prompt approves, or "", and what the person typed with it.
func AntigravityApproval(prompt string) (document, typed string) {
	before, typed, _, _ := cutElement(prompt, "USER_REQUEST")
	location, isComment := strings.CutPrefix(firstLine(before), "Comments on artifact URI: ")
	if isComment && strings.Contains(before, "\nThe user has approved this document.") {
		return baseName(fromURL(strings.TrimSpace(location))), typed
	}
	first, rest, _ := strings.Cut(Words(prompt), "\n")
	if name, isApproval := strings.CutPrefix(first, "[Approved] "); isApproval && strings.HasSuffix(name, ".md") {
		return baseName(name), rest
	}
	return "", ""
}

// AntigravityMessage returns the sender and the text of a message from another conversation.
// The sender is "" for the host's own notices, and those of commands in the background.
func AntigravityMessage(content string) (sender, text string) {
	_, message, _ := strings.Cut(content, "[Message] ")
	fields, text, _ := strings.Cut(message, " content=")
	_, sender, _ = strings.Cut(fields, "sender=")
	sender, _, _ = strings.Cut(sender, " ")
	if isID := strings.Count(sender, "-") == 4 && !strings.Contains(sender, "/"); !isID {
		return "", ""
	}
	return sender, strings.TrimSuffix(strings.TrimSpace(text), "</SYSTEM_MESSAGE>")
}

// isArtifact reports whether the call's file is one of the documents that Antigravity keeps for a conversation.
func (c Call) isArtifact() bool {
	_, inside, _ := strings.Cut(Slashed(c.path()), "/.gemini/antigravity")
	return strings.Contains(inside, "/brain/")
}

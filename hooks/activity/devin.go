package activity

import (
	"strings"

	"github.com/tidwall/gjson"
)

// devinAnswers reads Devin's question tool, whose answers are listed by their question's text.
func (c Call) devinAnswers() []Event {
	list, isAnswered := strings.CutPrefix(c.Output, "User answered your questions:")
	if !isAnswered {
		return c.withOutput()
	}
	answers := gjson.Parse(list).Map()
	var events []Event
	for _, question := range c.Input.Get("questions").Array() {
		asked := question.Get("question").Str
		var parts []string
		for _, label := range answers[asked].Get("selected").Array() {
			if label.Str != "Other" {
				parts = append(parts, described(question, label.Str))
			}
		}
		events = append(events, answered(asked, append(parts, answers[asked].Get("custom_text").Str))...)
	}
	return events
}

// devinDelegation reads the tools with which Devin starts a subagent and asks how it is doing.
func (c Call) devinDelegation() []Event {
	heading, result, _ := strings.Cut(c.Output, "\n")
	if strings.HasSuffix(heading, " completed successfully:") {
		return append(c.other(), Found(result)...)
	}
	return c.other()
}

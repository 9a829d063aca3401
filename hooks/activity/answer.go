package activity

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// claudeAnswers reads Claude Code's question tool, whose answers are listed by their question's text.
func (c Call) claudeAnswers() []Event {
	answers := c.Response.Get("answers").Map()
	if c.Failed || len(answers) == 0 {
		return c.withOutput()
	}
	annotations := c.Response.Get("annotations").Map()
	var events []Event
	for _, question := range Decoded(c.Input.Get("questions")).Array() {
		asked := question.Get("question").Str
		parts := choices(question, answers[asked])
		if notes := annotations[asked].Get("notes").Str; notes != answers[asked].Str {
			parts = append(parts, notes)
		}
		events = append(events, answered(asked, parts)...)
	}
	return append(events, spoken(Prompt, c.Response.Get("response").Str)...)
}

// choices splits an answer into the options that it begins with and what was typed.
// Claude Code joins them with commas, which a label may hold too.
func choices(question, answer gjson.Result) []string {
	var parts []string
	rest := strings.ReplaceAll(Text(answer), "\n", ", ")
	if !answer.IsArray() {
		rest = answer.Str
	}
	for {
		label := ""
		for _, option := range question.Get("options.#.label").Array() {
			isOneOfSeveral := question.Get("multiSelect").Bool() && strings.HasPrefix(rest, option.Str+", ")
			if (rest == option.Str || isOneOfSeveral) && len(option.Str) > len(label) {
				label = option.Str
			}
		}
		if label == "" {
			return append(parts, rest)
		}
		parts = append(parts, described(question, label))
		rest = strings.TrimPrefix(rest[len(label):], ", ")
	}
}

// codexAnswers reads Codex's question tool, whose answers are listed by their question's id.
func (c Call) codexAnswers() []Event {
	answers := gjson.Get(c.Output, "answers")
	if c.Failed || !answers.IsObject() {
		return c.withOutput()
	}
	byID := answers.Map()
	var events []Event
	for _, question := range c.Input.Get("questions").Array() {
		if Field(question, "isSecret", "is_secret").Bool() {
			continue
		}
		var parts []string
		for _, answer := range byID[question.Get("id").Str].Get("answers").Array() {
			parts = append(parts, described(question, strings.TrimPrefix(answer.Str, "user_note: ")))
		}
		events = append(events, answered(question.Get("question").Str, parts)...)
	}
	return events
}

// askUser reads the question tool of Gemini CLI, whose answers are listed by their question's index, or Copilot's, which asks one.
func (c Call) askUser() []Event {
	for _, label := range []string{"User selected: ", "User responded: "} {
		if answer, found := strings.CutPrefix(c.Output, label); found {
			return answered(Field(c.Input, "question", "message").Str, []string{answer})
		}
	}
	answers := gjson.Get(c.Output, "answers")
	if c.Failed || !answers.IsObject() {
		return c.withOutput()
	}
	var events []Event
	for i, question := range c.Input.Get("questions").Array() {
		events = append(events, answered(question.Get("question").Str, choices(question, answers.Get(strconv.Itoa(i))))...)
	}
	return events
}

// mailedAnswers returns the answers in a prompt with which Codex replies to
// questions that it did not wait for, or nil for any other prompt.
func mailedAnswers(prompt string) []Event {
	before, list, _, _ := cutElement(prompt, "send_user_message_question_reply")
	if before != "" {
		return nil
	}
	var events []Event
	for _, reply := range gjson.Parse(list).Array() {
		events = append(events, answered(reply.Get("question").Str, []string{reply.Get("answer").Str})...)
	}
	return events
}

// described adds to an option's label what the question said of it.
func described(question gjson.Result, label string) string {
	for _, option := range question.Get("options").Array() {
		if description := option.Get("description").Str; option.Get("label").Str == label && description != "" {
			return label + ": " + description
		}
	}
	return label
}

// answered is the event for one question, or none if it was left open.
func answered(question string, parts []string) []Event {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	events := spoken(Answer, strings.Join(parts, "\n"))
	for i := range events {
		events[i].Output = question
	}
	return events
}

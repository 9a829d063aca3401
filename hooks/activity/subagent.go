package activity

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Delegated keeps what a subagent's events say about its parent's session: the
// work that was done. Its prompt is not the person's, its replies are not the
// session's last word, and its to-dos and turns are its own.
func Delegated(events []Event) []Event {
	var kept []Event
	for _, e := range events {
		switch e.Kind {
		case Prompt, Reply, Plan, Answer:
			e.Kind = Message
		case Todo, Start, Compact, Stop, End, Rewind:
			continue
		}
		kept = append(kept, e)
	}
	return kept
}

// Automatic returns the events for a prompt that the host marks as sent by a schedule or another program.
func Automatic(prompt, id string) []Event { return Delegated(Said(Prompt, prompt, id)) }

// Found returns the event for a subagent's result, or none if it is blank. Hosts
// tell of one result in several places and under different ids, so its words alone name it.
func Found(result string) []Event { return named(spoken(Finding, WithoutInjected(result)), Finding) }

// notificationText undoes the escaping in Claude Code's notifications.
var notificationText = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")

// Notified returns the results in a message with which Claude Code or Codex tells a model that subagents have finished.
func Notified(message string) (events []Event) {
	for {
		if before, notice, after, ok := cutElement(message, "task-notification"); ok && strings.TrimSpace(before) == "" {
			_, result, _ := strings.Cut(notice, "<result>")
			result = result[:max(0, strings.LastIndex(result, "</result>"))]
			events = append(events, Found(notificationText.Replace(result))...)
			message = after
		} else if before, notice, after, ok := cutElement(message, "subagent_notification"); ok && strings.TrimSpace(before) == "" {
			events = append(events, Found(gjson.Get(notice, "status.completed").Str)...)
			message = after
		} else {
			return events
		}
	}
}

// delegation reads a tool that runs a subagent. One that goes on in the background has no result yet.
func (c Call) delegation() []Event {
	events := c.other()
	inBackground := c.Response.Get("isAsync").Bool() || c.Input.Get("run_in_background").Bool() || c.Input.Get("mode").Str == "background"
	if c.Failed || inBackground {
		return events
	}
	result := c.Output
	if c.Response.Get("status").Exists() { // Claude Code, whose output has its own remarks too.
		result = Text(c.Response.Get("content"))
	} else if _, inside, _, ok := cutElement(result, "task_result"); ok { // OpenCode
		result = inside
	}
	return append(events, Found(result)...)
}

// geminiDelegation reads Gemini CLI's report of a subagent, whose result may be an object with one text in it.
func (c Call) geminiDelegation() []Event {
	_, result, _ := strings.Cut(c.Output, "\nResult:\n")
	if values := gjson.Get(result, "@values").Array(); gjson.Valid(result) && len(values) == 1 && values[0].Str != "" {
		result = values[0].Str
	}
	return append(c.other(), Found(result)...)
}

package hooks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
	"ecc/internal/project"
	"ecc/internal/text"
)

// An adapter speaks one assistant's protocol.
type adapter interface {
	// read says what happened. It reports false for an event that it does not know.
	read(event string, payload gjson.Result) (Report, bool)
	// reply is what to print, or nil. The text may be empty.
	reply(event string, payload gjson.Result, text string) any
}

// Report is what one run of a hook learned.
type Report struct {
	Session string
	Dir     string // Where the assistant works; empty if the payload does not say.
	Events  []activity.Event
	Mode    string // Of a run that is not a person's own conversation.

	// Transcript is the log to follow for what hooks do not see, and Turn the host's id for this turn, if any.
	Transcript, Turn string
	// OnlyReplies is set if the payloads share no ids with the transcript, so that its prompts and calls cannot be told to be new.
	OnlyReplies bool
	// Missed is what [Report.CatchUp] found. It is stored before Events.
	Missed []activity.Event

	// Shell is the folder that a shell which keeps its folder is in now. A
	// command with no folder of its own started where the last report left it.
	Shell string

	// Silent is set when the assistant would not pass text on to the model
	// that the person is talking to, so none should be counted as shown.
	Silent bool
	// BriefLater is set for a compaction that no start event will follow.
	BriefLater bool
	// StartsSubagent is set if the reply goes to a subagent that Session is starting.
	StartsSubagent bool
}

// Has reports whether one of the events is of one of the kinds.
func (r Report) Has(kinds ...string) bool {
	return slices.ContainsFunc(r.Events, func(e activity.Event) bool { return slices.Contains(kinds, e.Kind) })
}

// Read turns a hook's payload into events, each with its session, assistant and key.
func (a Assistant) Read(event string, payload []byte, now time.Time) (Report, error) {
	p := gjson.ParseBytes(payload)
	if !p.IsObject() {
		return Report{}, errors.New("the payload is not a JSON object")
	}
	report, known := a.adapter.read(event, p)
	if !known {
		return report, fmt.Errorf("unknown event %q: run `ecc setup` to rewrite the hooks (%s has %s)",
			event, a.Title, strings.Join(a.Events, ", "))
	}
	// A payload that says when it was sent is the same occasion if it comes again.
	sent := activity.Time(p.Get("timestamp"))
	at := cmp.Or(sent, now)
	occasion := at.UTC().Format(time.RFC3339Nano)
	if id := p.Get("tool_use_id").Str; id != "" {
		occasion = id
	}
	for i, e := range report.Events {
		if e.Key == "" {
			e = e.Unnamed(activity.Nth(activity.Digest(occasion, e.Output), i))
		}
		e.Session, e.Assistant, e.Time = report.Session, a.Name, cmp.Or(e.Time, at)
		e.Mode = report.Mode
		report.Events[i] = e
	}
	return report, nil
}

// Reply is what the hook prints, given the text for the model, which may be empty.
func (a Assistant) Reply(event string, payload []byte, told string) []byte {
	reply := a.adapter.reply(event, gjson.ParseBytes(payload), told)
	if reply == nil {
		return nil
	}
	encoded, _ := text.JSON(reply) // Maps of strings always encode.
	return []byte(encoded + "\n")
}

type object = map[string]any

// nested is Claude Code's form of reply, which most assistants have adopted.
type nested struct{}

func (nested) reply(event string, _ gjson.Result, text string) any {
	if text == "" {
		return nil
	}
	return object{"hookSpecificOutput": object{"hookEventName": event, "additionalContext": text}}
}

// flat is the form of reply with the text at the top level.
type flat struct{}

func (flat) reply(_ string, _ gjson.Result, text string) any {
	if text == "" {
		return nil
	}
	return object{"additionalContext": text}
}

// started is the event for a start. A session is new only once, but may be
// resumed or compacted any number of times.
func started(source string) []activity.Event {
	event := activity.Event{Kind: activity.Start, Text: source}
	if source == "resume" || source == "compact" {
		return []activity.Event{event}
	}
	if source != "clear" {
		event.Text = "startup"
	}
	return []activity.Event{event.Named(activity.Start)}
}

// mark is an event that has no content.
func mark(kind, id string) []activity.Event {
	return []activity.Event{activity.Event{Kind: kind}.Named(id)}
}

// turnEnded is the assistant's last words, if known, and the end of its turn.
func turnEnded(reply, turn string) []activity.Event {
	return append(activity.Said(activity.Reply, reply, turn), mark(activity.Stop, turn)...)
}

// KeptOutName is the private file that marks a session which ran with capture off.
func KeptOutName(session string) string {
	return project.BookmarkFolder + "/" + activity.Digest(session) + ".off"
}

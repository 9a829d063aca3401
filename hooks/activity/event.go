// Package activity turns what assistants report into ecc's events. Hooks and
// transcripts both pass through it, so one happening gets the same event and
// the same key by either road, and is stored once.
//
// Start at [Call.Events] for tools and [Words] for prompts.
package activity

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ecc/internal/date"
)

// The kinds of event that ecc_capture accepts.
const (
	Prompt  = "prompt"
	Reply   = "reply"
	Plan    = "plan"
	Answer  = "answer"
	Finding = "finding"
	Message = "message"
	Read    = "read"
	Edit    = "edit"
	Command = "command"
	Todo    = "todo"
	Tool    = "tool"
	Start   = "start"
	Compact = "compact"
	Stop    = "stop"
	End     = "end"
	Rewind  = "rewind"
)

// Event is the argument of ecc_capture.
type Event struct {
	Kind      string    `json:"kind"`
	Text      string    `json:"text,omitempty"`
	Session   string    `json:"session,omitempty"`
	Assistant string    `json:"assistant,omitempty"`
	Time      time.Time `json:"time,omitzero"`
	Key       string    `json:"key,omitempty"`
	Path      string    `json:"path,omitempty"`
	Exit      *int      `json:"exit,omitempty"`
	Output    string    `json:"output,omitempty"`
	Item      string    `json:"item,omitempty"`
	Status    string    `json:"status,omitempty"`
	Branch    string    `json:"branch,omitempty"`
	Dir       string    `json:"dir,omitempty"`
	Mode      string    `json:"mode,omitempty"`
	Root      string    `json:"root,omitempty"`
	Defer     bool      `json:"defer,omitempty"`
}

// The longest session, key, item or branch, and the longest path, that ecc_capture accepts.
const (
	MaxNameBytes = 1024
	maxPathBytes = 4096
)

// Said returns the event for a prompt, reply or message, or none if no words are left once
// the host's wrappers are gone. A prompt in which the host passes on a plan, answers
// or a subagent's result gives those instead. The id may be empty.
func Said(kind, text, id string) []Event {
	if kind != Prompt {
		return named(spoken(kind, WithoutInjected(text)), id)
	}
	if found := Notified(text); found != nil {
		return found
	}
	words := Words(text)
	if events := slices.Concat(handedPlan(words), mailedAnswers(words), continued(words)); events != nil {
		return named(events, id)
	}
	return named(spoken(Prompt, words), id)
}

// spoken is the event for a text, or none if it is blank.
func spoken(kind, text string) []Event {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	return []Event{{Kind: kind, Text: text}}
}

// named gives keys to the events that share one id, unless they have their own.
func named(events []Event, id string) []Event {
	for i, e := range events {
		if e.Key == "" {
			events[i] = e.Named(Nth(id, i))
		}
	}
	return events
}

// Fits reports whether the event's names and paths are short enough for ecc_capture.
func (e Event) Fits() bool {
	return max(len(e.Session), len(e.Assistant), len(e.Key), len(e.Item), len(e.Branch)) <= MaxNameBytes &&
		max(len(e.Path), len(e.Root), len(e.Dir)) <= maxPathBytes
}

// Failed reports whether the event is a command or tool call that failed.
func (e Event) Failed() bool { return e.Exit != nil && *e.Exit != 0 }

// Named gives the event the key that belongs to the assistant's id for it.
// The fingerprint is part of the key because ids are not always unique: a
// turn's id covers all its messages, and some providers number calls anew.
func (e Event) Named(id string) Event {
	if id != "" {
		e.Key = id + ":" + e.Fingerprint()
	}
	return e
}

// IsMoment reports whether the event only marks a start, a compaction, a stop or an end.
func (e Event) IsMoment() bool { return slices.Contains([]string{Start, Compact, Stop, End}, e.Kind) }

// ID returns the id that the event was named by, or "" if it is unnamed.
func (e Event) ID() string {
	if strings.HasPrefix(e.Key, "~") {
		return ""
	}
	return e.Key[:max(0, strings.LastIndexByte(e.Key, ':'))]
}

// Unnamed gives a key to an event whose payload carries no id that its
// transcript would share. An import finds it by [UnnamedPrefix] instead.
func (e Event) Unnamed(occasion string) Event {
	e.Key = e.UnnamedPrefix() + ":" + occasion
	return e
}

// UnnamedPrefix is how the key of this event starts if a hook stored it unnamed.
func (e Event) UnnamedPrefix() string { return "~" + e.Fingerprint() }

// Fingerprint digests the parts of an event that a hook and a transcript agree on.
func (e Event) Fingerprint() string {
	text := e.Text
	if e.Path != "" {
		text = baseName(e.Path)
	}
	return Digest(e.Kind, text, e.Item, e.Status)
}

// Digest is a short hash: enough to tell one session's events apart, and too
// short to recover redacted text from.
func Digest(parts ...string) string {
	h := fnv.New32a()
	for _, part := range parts {
		_, _ = h.Write([]byte(part)) // A hash never fails to write.
		_, _ = h.Write([]byte{0})
	}
	return fmt.Sprintf("%08x", h.Sum32())
}

// Time reads a time, written out or counted from 1970. Anything else is the zero time.
func Time(value gjson.Result) time.Time {
	if !value.Exists() {
		return time.Time{}
	}
	t, _ := date.Parse(value.String()) // The caller has another time to fall back on.
	return t
}

// Nth is the id of the event at index i among several that share one id.
func Nth(id string, i int) string {
	if id == "" || i == 0 {
		return id
	}
	return fmt.Sprintf("%s#%d", id, i+1)
}

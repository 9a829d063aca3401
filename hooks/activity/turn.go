package activity

import (
	"slices"
	"strings"
)

// Why a turn ended before the assistant had finished. Each is the text of a stop event.
const (
	Interrupted = "interrupted"
	Limit       = "limit"
	Error       = "error"
)

// limits are the hosts' names for an error that only time or payment mends.
var limits = []string{"rate_limit", "billing_error", "quota", "usage_limit_exceeded", "rate_limit_exceeded"}

// CutShort is the event for a turn that ended early.
func CutShort(why, turn string) Event { return Event{Kind: Stop, Text: why}.Named(turn) }

// ErrorReason is the reason for a turn that ended on the error that a host names so.
func ErrorReason(name string) string {
	if slices.Contains(limits, name) {
		return Limit
	}
	return Error
}

// IsInterruption reports whether a message is Claude Code's record of one.
func IsInterruption(message string) bool {
	return strings.HasPrefix(message, "[Request interrupted by user")
}

// SummaryItem marks the message that holds a host's summary.
const SummaryItem = "summary"

// Summary returns the event for what a host kept of the conversation at a compaction,
// or none if that is blank. A model wrote it, so it is only a message.
func Summary(text string) []Event {
	events := spoken(Message, WithoutInjected(text))
	for i := range events {
		events[i].Item = SummaryItem
	}
	return named(events, SummaryItem)
}

// Keys returns the starts of the keys that an event of a transcript may be stored under: its own, or a hook's that had no id.
func (e Event) Keys() string { return e.Key + " " + e.UnnamedPrefix() }

// Rewound is the event that takes back what was said from the prompt with those [Event.Keys] on.
func Rewound(keys string) Event { return Event{Kind: Rewind, Item: keys} }

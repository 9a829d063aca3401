package main

import (
	"encoding/json"

	"ecc/hooks/activity"
	eccsql "ecc/sql"
)

// maxRemindedBytes is as much of a large text as is searched for reminders.
const maxRemindedBytes = 32 << 10

// isLarge reports whether events are too long to go through SQL, which would copy them many times.
func isLarge(events []activity.Event) bool {
	size := 0
	for _, e := range events {
		size += len(e.Text) + len(e.Output)
	}
	return size > largeBytes
}

// spool leaves events, redacted and clipped, for the next capture.
func (at *place) spool(events []activity.Event) error {
	inputs := make([]eccsql.Event, len(events))
	for i, whole := range events {
		rest := whole
		rest.Text = ""
		rest.Output = ""
		fields, _ := json.Marshal(rest) // Its time is in range, and the rest is text.
		if err := json.Unmarshal(fields, &inputs[i]); err != nil {
			return err
		}
		inputs[i].Text = whole.Text
		inputs[i].Output = whole.Output
	}
	return eccsql.Spool(at.project, inputs)
}

// shorten leaves enough of each event to find reminders by.
func shorten(events []activity.Event) {
	for i := range events {
		events[i].Text = activity.Excerpt(events[i].Text, maxRemindedBytes)
		events[i].Output = activity.Excerpt(events[i].Output, maxRemindedBytes)
	}
}

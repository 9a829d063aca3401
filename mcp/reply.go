package mcp

import (
	"encoding/json"
	"fmt"
	"strings"

	"ecc/internal/text"
)

// maxReplyBytes is about 5,000 tokens: room for the longest note, and far below what clients cut.
const maxReplyBytes = 20_000

// fit shortens a JSON reply that is over budget by whole items, from the end of its
// longest list, and says how to get them. A brief has a budget of its own.
func fit(reply string, paged bool, offset int) string {
	var fields map[string]json.RawMessage
	if len(reply) <= maxReplyBytes || json.Unmarshal([]byte(reply), &fields) != nil {
		return reply
	}
	total, size := map[string]int{}, len(reply)
	lists := map[string][]json.RawMessage{}
	for name, value := range fields {
		var items []json.RawMessage
		if json.Unmarshal(value, &items) == nil {
			lists[name], total[name] = items, len(items)
		}
	}
	for size > maxReplyBytes-200 { // Room for the note below.
		longest := ""
		for name, items := range lists {
			if len(items) > max(len(lists[longest]), 1) {
				longest = name
			}
		}
		if longest == "" {
			break
		}
		if longest == "before" { // What was said before an event is nearest to it at the end.
			size -= len(lists[longest][0]) + 1
			lists[longest] = lists[longest][1:]
			continue
		}
		last := len(lists[longest]) - 1
		size -= len(lists[longest][last]) + 1
		lists[longest] = lists[longest][:last]
	}
	shortened := map[string]any{}
	for name, value := range fields {
		shortened[name] = value
	}
	for name, items := range lists {
		if left := total[name] - len(items); left > 0 {
			shortened[name] = items
			shortened["more"] = fmt.Sprintf("%d more did not fit: narrow the request or ask for less detail", left)
			if paged {
				shortened["next_offset"] = offset + len(items)
				shortened["more"] = "more did not fit: pass next_offset as offset"
			}
		}
	}
	return encode(shortened, size > maxReplyBytes)
}

// encode cuts long texts too when one item alone is over budget.
func encode(value any, cut bool) string {
	encoded, _ := text.JSON(value) // It came from JSON.
	var tree any
	if !cut || json.Unmarshal([]byte(encoded), &tree) != nil {
		return encoded
	}
	return encode(cutTexts(tree), false)
}

func cutTexts(value any) any {
	const limit = maxReplyBytes / 3
	switch v := value.(type) {
	case string:
		if len(v) > limit {
			return strings.ToValidUTF8(v[:limit], "") + "… [cut: `ecc get ID` prints all of it]"
		}
	case []any:
		for i := range v {
			v[i] = cutTexts(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = cutTexts(v[key])
		}
	}
	return value
}

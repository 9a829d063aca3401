package importer

import (
	"errors"

	"ecc/hooks/activity"
	"ecc/internal/foreign"
)

// engrimGlobal is the project of the records that engrim shows everywhere. They
// are the person's, not this project's, and come only when asked for by name.
const engrimGlobal = "__global__"

func readEngrim(r *storeReader) error {
	memories := r.rows("memories", nil, func(row foreign.Row) error {
		memory := record{
			id: "memory " + row["id"], noteType: row["type"], summary: row["summary"], detail: row["detail"],
			tags: list(row["tags"]), assistant: assistantNamed(row["origin_agent"]), time: when(row["ts"]),
		}
		if status := row["status"]; status != "active" && status != "" {
			memory.summary = "(" + status + ") " + memory.summary
			return r.archive(memory)
		}
		return r.propose(memory)
	})
	return errors.Join(memories, r.rows("log", nil, func(row foreign.Row) error {
		turn := record{id: "log " + row["id"], session: row["session"], time: when(row["ts"])}
		switch row["role"] {
		case "user":
			return r.event(turn, activity.Event{Kind: activity.Prompt, Text: activity.Words(row["content"])})
		case "assistant":
			return r.event(turn, activity.Event{Kind: activity.Reply, Text: row["content"]})
		}
		return r.event(turn, activity.Event{Kind: activity.Message, Text: row["content"]})
	}))
}

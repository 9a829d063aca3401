package importer

import (
	"errors"
	"slices"

	"ecc/hooks/activity"
	"ecc/internal/foreign"
)

// gentlemanActivity are the types that tell what happened and hold nothing lasting.
var gentlemanActivity = []string{"session_summary", "tool_use", "file_change", "file_read", "command", "search"}

func readGentleman(r *storeReader) error {
	sessionOf, err := r.index("sessions", "id", "session_id")
	superseded := map[string]bool{}
	err = errors.Join(err, r.source.Table(r.ctx, "memory_relations", func(row foreign.Row) error {
		if row["relation"] == "supersedes" && row["judgment_status"] == "judged" && row["target_id"] != "" {
			superseded[row["target_id"]] = true
		}
		return nil
	}))
	if err != nil {
		return err
	}
	observation := func(row foreign.Row) error {
		from := record{
			id: "observation " + row["id"], noteType: row["type"], summary: row["title"], detail: row["content"],
			tags: []string{row["topic_key"]}, session: row["session_id"], time: when(row["created_at"]),
		}
		switch {
		case row["deleted_at"] != "":
			r.result.Skipped++
			return nil
		case superseded[row["sync_id"]]:
			from.summary = "(superseded) " + from.summary
			return r.archive(from)
		case row["scope"] == "personal", slices.Contains(gentlemanActivity, row["type"]):
			return r.archive(from) // An event stays on this machine; an approved note would go to Git.
		}
		return r.propose(from)
	}
	prompt := func(row foreign.Row) error {
		from := record{id: "prompt " + row["id"], session: row["session_id"], time: when(row["created_at"])}
		return r.event(from, activity.Event{Kind: activity.Prompt, Text: activity.Words(row["content"])})
	}
	summary := func(row foreign.Row) error {
		if row["summary"] == "" {
			return nil
		}
		return r.archive(record{id: "summary", summary: row["summary"], session: row["id"], time: when(row["started_at"])})
	}
	return errors.Join(
		r.rows("user_prompts", sessionOf, prompt),
		r.rows("observations", sessionOf, observation),
		r.rows("sessions", nil, summary),
	)
}

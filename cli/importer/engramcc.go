package importer

import (
	"cmp"
	"errors"

	"ecc/hooks/activity"
	"ecc/internal/foreign"
)

func readEngramCC(r *storeReader) error {
	sessionOf, err := r.index("session_meta", "session_id", "session_id")
	if err != nil {
		return err
	}
	event := func(row foreign.Row) error {
		from := record{
			// An event's id changes when it is archived.
			id: "event " + activity.Digest(row["created_at"], row["data"]), session: row["session_id"],
			assistant: assistantNamed(row["source_assistant"]), time: when(row["created_at"]),
		}
		e := activity.Event{Root: activity.Slashed(r.project)}
		switch data := row["data"]; row["type"] {
		case "decision":
			from.noteType, from.detail = "decision", data
			return r.propose(from)
		case "user_prompt":
			e.Kind, e.Text = activity.Prompt, activity.Words(data)
		case "file_edit", "file_write":
			e.Kind, e.Path = activity.Edit, activity.Slashed(data)
		case "file_read", "rule":
			e.Kind, e.Path = activity.Read, activity.Slashed(data)
		default:
			e.Kind, e.Text = activity.Message, row["type"]+": "+data
		}
		return r.event(from, e)
	}
	brief := func(row foreign.Row) error {
		return r.archive(record{
			id: "brief " + row["id"], summary: cmp.Or(row["slm_brief"], row["snapshot"]),
			session: row["session_id"], time: when(row["created_at"]),
		})
	}
	return errors.Join(
		r.rows("session_events_archive", sessionOf, event),
		r.rows("session_events", sessionOf, event),
		r.rows("session_resume_history", sessionOf, brief),
	)
}

package importer

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
	"ecc/internal/foreign"
)

// readClaudeMem proposes only decisions and warnings. The other observations
// are a model's running account of the work, thousands of them, and become events.
func readClaudeMem(r *storeReader) error {
	byMemory, err1 := r.index("sdk_sessions", "memory_session_id", "memory_session_id")
	byContent, err2 := r.index("sdk_sessions", "content_session_id", "content_session_id")
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	origin := func(kind string, row, session foreign.Row) record {
		return record{
			id: kind + " " + row["id"], session: cmp.Or(session["content_session_id"], row["content_session_id"]),
			assistant: assistantNamed(session["platform_source"]), time: when(row["created_at"]),
		}
	}
	prompt := func(row foreign.Row) error {
		return r.event(origin("prompt", row, byContent(row)), activity.Event{Kind: activity.Prompt, Text: activity.Words(row["prompt_text"])})
	}
	tool := func(row foreign.Row) (err error) {
		call := activity.Call{Name: row["tool_name"], Input: gjson.Parse(row["tool_input"]), Dir: row["cwd"]}
		for _, e := range call.Events() {
			e.Root = activity.Slashed(row["cwd"])
			err = errors.Join(err, r.event(origin("tool", row, byContent(row)), e))
		}
		return err
	}
	observation := func(row foreign.Row) error {
		return r.claudeMemObservation(origin("observation", row, byMemory(row)), row)
	}
	summary := func(row foreign.Row) error {
		from := origin("summary", row, byMemory(row))
		for _, column := range []string{"request", "investigated", "learned", "completed", "next_steps", "notes"} {
			if row[column] != "" {
				from.detail += strings.ReplaceAll(column, "_", " ") + ": " + row[column] + "\n"
			}
		}
		return r.archive(from)
	}
	return errors.Join(
		r.rows("user_prompts", byContent, prompt),
		r.rows("tool_uses", byContent, tool),
		r.rows("observations", byMemory, observation),
		r.rows("session_summaries", byMemory, summary),
	)
}

func (r *storeReader) claudeMemObservation(from record, row foreign.Row) error {
	from.summary, from.tags = row["title"], list(row["concepts"])
	from.detail = paragraphs(row["subtitle"], cmp.Or(row["narrative"], row["text"]), strings.Join(list(row["facts"]), "\n"))
	switch kind := row["type"]; {
	case kind == "sensitive":
		r.result.Skipped++
		return nil
	case kind == "decision":
		from.noteType = "decision"
	case strings.HasPrefix(kind, "security_") || slices.Contains(from.tags, "gotcha"):
		from.noteType = "caution"
	default:
		return r.archive(from)
	}
	return r.propose(from)
}

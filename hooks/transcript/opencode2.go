package transcript

import (
	"context"
	"fmt"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
	"ecc/internal/foreign"
)

// readOpenCode2Sessions reads the tables of OpenCode 2.
func readOpenCode2Sessions(ctx context.Context, db *foreign.DB, source Source, out *output) error {
	// A fork begins with copies of its parent's messages, and an upgraded session with copies of its former ones.
	query := `SELECT id, type, data FROM session_message WHERE session_id = ?1 AND time_created >= CAST(?2 AS INTEGER)`
	if db.Has(ctx, "message", "time_created") {
		query += ` AND time_created > (SELECT coalesce(max(time_created), 0) FROM message WHERE session_id = ?1)`
	}
	return db.Table(ctx, "session_v2", func(session foreign.Row) error {
		if source.Wanted != nil && !source.Wanted(session["directory"]) {
			return nil
		}
		beginOpenCode(out, session["id"], session["parent_id"], session["directory"])
		forked := "0"
		if session["fork_session_id"] != "" {
			forked = session["time_created"]
		}
		err := db.Each(ctx, func(message foreign.Row) error {
			if !gjson.Valid(message["data"]) {
				out.bad(0)
				return nil
			}
			readOpenCode2Message(message["id"], message["type"], gjson.Parse(message["data"]), out)
			return out.err
		}, query+` ORDER BY seq`, session["id"], forked)
		if err != nil {
			return fmt.Errorf("session %s: %w", session["id"], err)
		}
		return nil
	})
}

func readOpenCode2Message(id, kind string, message gjson.Result, out *output) {
	out.at(activity.Time(message.Get("time.created")))
	switch kind {
	case "user":
		out.add(activity.Said(activity.Prompt, activity.Unquoted(message.Get("text").Str), id)...)
	case "synthetic":
		out.add(activity.OpenCodeFinding(message.Get("text").Str)...)
	case "compaction":
		if message.Get("status").Str == "completed" {
			out.add(compaction(id))
			out.add(activity.Summary(message.Get("summary").Str)...)
		}
	case "idle":
		if outcome := message.Get("outcome").Str; outcome == "failed" {
			out.add(activity.CutShort(activity.OpenCodeReason(message.Get("error")), id))
		} else if outcome == "interrupted" {
			out.add(activity.CutShort(activity.Interrupted, id))
		}
	case "assistant":
		for _, item := range message.Get("content").Array() {
			out.at(activity.Time(item.Get("time.completed")))
			if item.Get("type").Str == "text" {
				out.add(activity.Said(activity.Reply, item.Get("text").Str, id)...)
			} else if status := item.Get("state.status").Str; status == "completed" || status == "error" {
				call := activity.OpenCode2Call(item)
				call.Dir = out.dir
				out.add(call.Events()...)
			}
		}
	}
}

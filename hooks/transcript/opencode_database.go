package transcript

import (
	"context"
	_ "embed" // For the query.
	"fmt"

	"github.com/tidwall/gjson"

	"ecc/internal/foreign"
)

//go:embed opencode_messages.sql
var openCodeMessages string

// readOpenCodeDatabase reads the wanted sessions from opencode.db or kilo.db.
func readOpenCodeDatabase(ctx context.Context, source Source, out *output) error {
	db, err := foreign.Open(source.Path)
	if err != nil {
		return err
	}
	defer db.Close()
	if !db.Has(ctx, "session") || !db.Has(ctx, "message") || !db.Has(ctx, "part") {
		return ErrUnrecognised
	}
	out.Assistant = openCodeOrKilo(source.Path, "")
	return db.Table(ctx, "session", func(session foreign.Row) error {
		if source.Wanted != nil && !source.Wanted(session["directory"]) {
			return nil
		}
		out.Assistant = openCodeOrKilo(source.Path, session["version"])
		beginOpenCode(out, session["id"], session["parent_id"], session["directory"])
		err := db.Each(ctx, func(message foreign.Row) error {
			if message["info"] == "" {
				out.bad(0)
			}
			readOpenCodeMessage(gjson.Parse(message["info"]), gjson.Parse(message["parts"]), out)
			return out.err
		}, openCodeMessages, session["id"])
		if err != nil {
			return fmt.Errorf("session %s: %w", session["id"], err)
		}
		return nil
	})
}

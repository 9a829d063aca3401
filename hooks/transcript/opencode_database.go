package transcript

import (
	"context"
	_ "embed" // For the query.
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
	"ecc/internal/foreign"
)

//go:embed opencode_messages.sql
var openCodeMessages string

// openCodeDatabases lists those of OpenCode or Kilo: one for each release channel, and the one that the person named.
func openCodeDatabases(data, name, named string) []string {
	folder := filepath.Join(data, name)
	var databases []string
	entries, _ := os.ReadDir(folder) // Without the folder there are none.
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), name) && filepath.Ext(entry.Name()) == ".db" {
			databases = append(databases, Files(filepath.Join(folder, entry.Name()))...)
		}
	}
	if named != "" {
		databases = append(databases, Files(activity.Resolve(folder, named))...)
	}
	slices.Sort(databases)
	return slices.Compact(databases)
}

// readOpenCodeDatabase reads the wanted sessions from opencode.db or kilo.db.
func readOpenCodeDatabase(ctx context.Context, source Source, out *output) error {
	db, err := foreign.Open(source.Path)
	if err != nil {
		return err
	}
	defer db.Close()
	hasFirst := db.Has(ctx, "session") && db.Has(ctx, "message") && db.Has(ctx, "part")
	if !hasFirst && !db.Has(ctx, "session_v2") {
		return ErrUnrecognised
	}
	out.Assistant = openCodeOrKilo(source.Path, "")
	if hasFirst {
		if err := readOpenCodeSessions(ctx, db, source, out); err != nil {
			return err
		}
	}
	return readOpenCode2Sessions(ctx, db, source, out)
}

func readOpenCodeSessions(ctx context.Context, db *foreign.DB, source Source, out *output) error {
	return db.Table(ctx, "session", func(session foreign.Row) error {
		if source.Wanted != nil && !source.Wanted(session["directory"]) {
			return nil
		}
		out.Assistant = openCodeOrKilo(source.Path, session["version"])
		beginOpenCode(out, session["id"], session["parent_id"], session["directory"])
		begun := activity.Time(gjson.Parse(session["time_created"]))
		err := db.Each(ctx, func(message foreign.Row) error {
			if message["info"] == "" {
				out.bad(0)
			}
			readOpenCodeMessage(gjson.Parse(message["info"]), gjson.Parse(message["parts"]), begun, out)
			return out.err
		}, openCodeMessages, session["id"])
		if err != nil {
			return fmt.Errorf("session %s: %w", session["id"], err)
		}
		return nil
	})
}

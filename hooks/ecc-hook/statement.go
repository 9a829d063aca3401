package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-sqlite3"

	"ecc/hooks"
	"ecc/hooks/activity"
	"ecc/hooks/instructions"
	"ecc/internal/project"
	"ecc/internal/refusal"
	eccsql "ecc/sql"
)

// statementDeadline leaves time, before the program's own, to save what matters.
const statementDeadline = 3 * time.Second

// A call is one ecc function in a statement.
type call struct {
	sql   string
	args  []any
	tells bool // Its result is the text for the model.
	vital bool // It is tried alone if the statement fails.
}

// A statement is the calls of one moment. SQLite makes them from left to right.
type statement []call

// statementFor stores events, and asks for what the report's moment calls for.
func statementFor(report hooks.Report, events []activity.Event, at *place) statement {
	root := at.checkout.Dir
	encoded, _ := json.Marshal(events) // Their times are in range, and the rest is text.
	capture := call{sql: "ecc_capture(?)", args: []any{string(encoded)}, vital: true}
	options := eccsql.Options{"session": report.Session, "root": root}
	last := report.Events[len(report.Events)-1]
	var from string // The session that `ecc continue` named.
	if last.Kind == activity.Prompt {
		from = last.Item
	}
	if tellsNotes := report.Has(activity.Start) || last.Kind == activity.Prompt; tellsNotes && !report.Silent {
		options["loaded"] = instructions.At(root, at.project.Root).Loaded(last.Assistant)
	}
	remind := func(text string, about eccsql.Options) call {
		maps.Copy(about, options)
		return call{sql: "ecc_remind(?, ?)", args: []any{text, about.String()}, tells: true, vital: true}
	}
	switch {
	case report.Has(activity.Stop, activity.Compact, activity.End) && report.Session != "":
		return statement{
			capture,
			{sql: "ecc_prune(?)", args: []any{eccsql.Options{"limit": maxPruned}.String()}}, // First, since it may delete handoff.yaml.
			{sql: "ecc_synthesize(?, ?)", args: []any{report.Session, eccsql.Options{"tier": "tier1", "root": root, "quick": true}.String()}},
		}
	case report.Silent:
	case report.Has(activity.Start):
		options["from"] = from
		return statement{
			capture,
			{sql: "ecc_sync(?)", args: []any{eccsql.Options{"root": root, "quick": true}.String()}},
			{sql: "ecc_brief(?)", args: []any{options.String()}, tells: true, vital: true},
		}
	case last.Kind == activity.Prompt && report.Session == "": // Nothing would record that it had been told the handoff.
		return statement{remind(last.Text, eccsql.Options{}), capture}
	case last.Kind == activity.Prompt:
		takeUp := eccsql.Options{"session": report.Session, "root": root, "prompt": last.Text, "from": from}
		return statement{ // Capture is last, so that the prompt does not find itself.
			{sql: "ecc_brief(?)", args: []any{takeUp.String()}, tells: true},
			remind(last.Text, eccsql.Options{}),
			capture,
		}
	default:
		s := statement{capture}
		if last.Kind == activity.Command && (last.Failed() || strings.Contains(last.Text, "|")) { // A pipe hides the exit code.
			s = append(s, remind(last.Output, eccsql.Options{"command": last.Text, "exit": last.Exit}))
		}
		for _, e := range report.Events {
			isFile := e.Kind == activity.Read || e.Kind == activity.Edit
			if isFile && len(s) <= maxReminders {
				s = append(s, remind("", eccsql.Options{"path": project.Checkout{Dir: e.Root}.Relative(e.Path)}))
			}
		}
		return s
	}
	return statement{capture}
}

const (
	maxReminders = 3   // Those for one call stay within what hosts accept.
	maxPruned    = 200 // If the user set a retention: more than a turn adds, and quick to delete.
)

// run returns the text for the model. One call's failure must not cost the
// events or the brief, so those are then tried alone, which repeats nothing.
func (s statement) run(db *sql.DB) (string, error) {
	told, err := s.query(db)
	if err == nil || len(s) == 1 {
		return told, err
	}
	if wasLockedOut(err) && !slices.ContainsFunc(s, func(c call) bool { return c.tells }) {
		return "", nil // The events are spooled, and the next brief will fold them.
	}
	for _, c := range s {
		if c.vital {
			text, _ := statement{c}.query(db) // The first error is the one to report.
			told += text
		}
	}
	return told, err
}

func (s statement) query(db *sql.DB) (string, error) {
	var columns []string
	var args, targets []any
	results := make([]sql.NullString, len(s))
	for i, c := range s {
		columns, args, targets = append(columns, c.sql), append(args, c.args...), append(targets, &results[i])
	}
	ctx, cancel := context.WithTimeout(context.Background(), statementDeadline)
	defer cancel()
	if err := db.QueryRowContext(ctx, "SELECT "+strings.Join(columns, ", "), args...).Scan(targets...); err != nil {
		return "", err
	}
	var told []string
	for i, c := range s {
		if c.tells && results[i].String != "" {
			told = append(told, results[i].String)
		}
	}
	return strings.Join(told, "\n"), nil
}

// wasLockedOut also knows the error for a session whose every event is still in the spool.
func wasLockedOut(err error) bool {
	cause, ok := errors.AsType[sqlite3.Error](err)
	return ok && (cause.Code == sqlite3.ErrBusy || eccsql.IsRefusal(err, refusal.NoSession))
}

// Package redaction applies today's rules for secrets and ignored files to what is already stored.
// Start at Redact. It changes the events (events.go), the notes' rows (notes.go) and every text
// that quotes either (copies.go), and never a note's file.
package redaction

import (
	_ "embed"
	"errors"
	"fmt"

	"ecc"
	"ecc/core/event"
	"ecc/core/event/failure"
	"ecc/core/index/lexical"
	"ecc/core/note/working"
	"ecc/core/store"
	"ecc/core/store/option"
	"ecc/core/upkeep/erase"
	"ecc/core/upkeep/rewind"
)

//go:embed redaction.sql
var queries store.Queries

// batch rows are in memory and in one transaction at a time, so that hooks get their turn at the lock.
const batch = 200

// Options are those of ecc_redact.
type Options struct {
	DryRun option.Flag `json:"dry_run"`
}

// Report counts what Redact changed.
type Report struct {
	Events int `json:"events"`
	Notes  int `json:"notes"`
	// Copies are the texts in the journal, in proposed changes and in derived records.
	Copies int `json:"copies"`
	// Files are the files of the changed notes, which still hold what the database no longer does.
	Files []string `json:"files"`
	// Warning says why the old text may still be in unused parts of the file.
	Warning string `json:"warning,omitempty"`
}

// A pass is one run of Redact.
type pass struct {
	Report
	db       *store.DB
	redactor event.Redactor
	isDry    bool
}

// IsDue reports whether something was stored under other rules than today's.
func IsDue(db *store.DB) (bool, error) {
	if ready, err := db.Ready(); !ready {
		return false, err
	}
	rules, err := store.Meta[int](db, store.RedactionKey)
	if err != nil || rules < ecc.RedactionRules {
		return err == nil, err
	}
	return event.PredateIgnore(db)
}

// Redact rewrites whatever today's rules would not have stored, and then the file, so that no old copy is left.
// It commits batch by batch. If it is stopped, it is still due, and the next call finishes the work.
func Redact(db *store.DB, o Options) (Report, error) {
	p := &pass{Report: Report{Files: []string{}}, db: db, isDry: bool(o.DryRun)}
	if ready, err := db.Ready(); !ready {
		return p.Report, err
	}
	roots, err := store.All[string](db, queries.Named("worktrees"), nil)
	if err != nil {
		return p.Report, err
	}
	if p.redactor, err = event.NewRedactor(db, roots); err != nil {
		return p.Report, err
	}
	if p.isDry {
		err = p.records()
		return p.Report, err
	}
	lingering, err := db.Erase(p.everything)
	if err != nil {
		return p.Report, err
	}
	working.Refresh(db)
	if lingering != nil {
		p.Warning = fmt.Sprintf("%v (run VACUUM and PRAGMA wal_checkpoint(TRUNCATE) to remove the last copies)", lingering)
		return p.Report, nil
	}
	return p.Report, db.Write(func() error {
		return errors.Join(db.SetMeta(store.RedactionKey, ecc.RedactionRules), p.redactor.RecordIgnore())
	})
}

func (p *pass) everything() error {
	if err := p.drainSpool(); err != nil {
		return err
	}
	folded, err := store.All[string](p.db, queries.Named("folded-sessions"), nil)
	if err != nil {
		return err
	}
	if err := p.records(); err != nil {
		return err
	}
	if err := p.db.Write(func() error { return errors.Join(lexical.Purge(p.db), working.Remove(p.db), erase.RemoveCopies(p.db)) }); err != nil {
		return err
	}
	return errors.Join(p.refold(folded), failure.Redact(p.db))
}

func (p *pass) records() error {
	for _, step := range []func() error{p.events, p.notes, p.copies} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// drainSpool stores the events that wait in files, which may have been redacted by older rules.
func (p *pass) drainSpool() error {
	for waiting := len(event.Spooled(p.db)); waiting > 0; {
		if _, _, err := event.Capture(p.db, nil, rewind.Settle); err != nil {
			return err
		}
		left := len(event.Spooled(p.db))
		if left >= waiting {
			break // What is left cannot be read.
		}
		waiting = left
	}
	return nil
}

// write makes a change, unless the pass only counts.
func (p *pass) write(change func() error) error {
	if p.isDry {
		return nil
	}
	return p.db.Write(change)
}

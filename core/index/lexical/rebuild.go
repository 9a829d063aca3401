package lexical

import (
	"errors"
	"fmt"
	"time"

	"ecc/core/store"
)

// Version names what the index holds for a given record. Raise it with any change to that: FTS5
// removes a record by the terms that it is told, so an index of another version is built again.
const Version = 2

const (
	// stepRecords are indexed under one lock, for a small part of the time that a hook will wait for it.
	stepRecords = 64
	// stepPause lets a waiting writer in between two steps.
	stepPause = 3 * time.Millisecond
	// addRecords are indexed beside each new one, so that hooks alone finish a rebuild and none is slow.
	addRecords = 8
)

// progress says how much of the index is built. A rebuild takes notes first, then events, newest first.
type progress struct {
	Version int
	// Note and Event are the highest seqs that still wait, or 0.
	Note, Event int64
	// Unused means that nothing has ever been indexed.
	Unused bool
}

func readProgress(db *store.DB) (progress, error) {
	p, _, err := store.One[progress](db, queries.Named("progress"), nil)
	return p, err
}

func (p progress) hasNotes() bool { return p.Unused || (p.Version == Version && p.Note == 0) }
func (p progress) hasAll() bool   { return p.hasNotes() && p.Event == 0 }

func (p progress) awaits(doc int64) bool {
	if doc < 0 {
		return -doc <= p.Note
	}
	return doc <= p.Event
}

func (p progress) save(db *store.DB) error {
	return errors.Join(db.SetMeta("term_version", p.Version), db.SetMeta("term_note", p.Note), db.SetMeta("term_event", p.Event))
}

// adopt empties an index of another version, after which every record waits. Call it inside Write.
func adopt(db *store.DB) (progress, error) {
	p, err := readProgress(db)
	if err != nil || p.Version == Version {
		return p, err
	}
	if err := Clear(db); err != nil {
		return p, err
	}
	if p, _, err = store.One[progress](db, queries.Named("newest"), nil); err != nil {
		return p, err
	}
	p.Version = Version
	return p, p.save(db)
}

// advance indexes up to limit of the records that wait. Call it inside Write.
func (p progress) advance(db *store.DB, limit int) error {
	if p.hasAll() {
		return nil
	}
	for _, part := range []struct {
		query string
		last  *int64
	}{{"waiting-notes", &p.Note}, {"waiting-events", &p.Event}} {
		records, err := store.All[Record](db, queries.Named(part.query), store.Args{"last": *part.last, "limit": limit})
		if err != nil {
			return err
		}
		for _, r := range records {
			if err := change(db, "add", 1, r); err != nil {
				return err
			}
			*part.last = max(r.Doc, -r.Doc) - 1
		}
		if len(records) < limit {
			*part.last = 0
		}
		limit -= len(records)
	}
	return p.save(db)
}

func step(db *store.DB) error {
	return db.Write(func() error {
		p, err := adopt(db)
		if err != nil {
			return err
		}
		return p.advance(db, stepRecords)
	})
}

// Complete finishes a rebuild, if one is due. That may take seconds, so a hook must not call it.
// It commits step by step, and may be stopped at any time.
func Complete(db *store.DB) error {
	for {
		if p, err := readProgress(db); err != nil || p.hasAll() {
			return err
		}
		if err := step(db); err != nil {
			return fmt.Errorf("rebuild the search index, which another version of ecc made (run ecc index): %w", err)
		}
		time.Sleep(stepPause)
	}
}

// readable reports whether the index is of this version. While notes are missing it first takes one step, if it can have the lock.
func readable(db *store.DB) (bool, error) {
	p, err := readProgress(db)
	if err != nil || p.hasNotes() {
		return err == nil, err
	}
	return step(db) == nil || p.Version == Version, nil
}

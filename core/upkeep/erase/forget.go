package erase

import (
	"errors"
	"fmt"

	"ecc/core/event"
	"ecc/core/handoff"
	"ecc/core/index/lexical"
	"ecc/core/note"
	"ecc/core/note/curate"
	"ecc/core/store"
	"ecc/internal/text"
)

// Forgotten says what Forget erased.
type Forgotten struct {
	Events int `json:"events"`
	Notes  int `json:"notes"`
	// Kept are the approved notes that rest on the erased events, and may quote them.
	Kept []string `json:"kept"`
	// Warning says why copies of the text may still be in unused parts of the file.
	Warning string `json:"warning,omitempty"`
}

// Forget erases a note, an event or a whole session, with all that was derived
// from it: handoffs, index entries, vectors, and proposals that rest on it.
// Given a revision, it erases only a note that is still at it.
func Forget(db *store.DB, id string, revision *int) (Forgotten, error) {
	result := Forgotten{Kept: []string{}}
	if err := curate.RequirePerson(db, "erase", "ecc forget "+text.Line(id, 80)); err != nil {
		return result, err
	}
	lingering, err := db.Erase(func() error {
		if ready, err := db.Ready(); !ready {
			return errors.Join(err, unknown(id))
		}
		// Spooled events are stored first, or they would bring part of a session back.
		if _, _, err := event.Capture(db, nil); err != nil {
			return err
		}
		return db.Write(func() error { return result.forget(db, id, revision) })
	})
	if lingering != nil {
		result.Warning = fmt.Sprintf("%v (run VACUUM and PRAGMA wal_checkpoint(TRUNCATE) to remove the last copies)", lingering)
	}
	return result, err
}

func unknown(id string) error {
	return fmt.Errorf("no note, event or session has the id %.80q (ecc_list and the view ecc_sessions show ids)", id)
}

func (f *Forgotten) forget(db *store.DB, id string, revision *int) error {
	seqs, err := store.All[int64](db, queries.Named("named-events"), store.Args{"id": id})
	if err != nil {
		return err
	}
	n, isNote, err := note.Stored(db, id)
	notes := []string{id}
	switch {
	case err != nil:
		return err
	case isNote && len(seqs) > 0:
		return fmt.Errorf("%q names both a note and a session (forget the session's events by their own ids)", id)
	case revision != nil && len(seqs) > 0:
		return fmt.Errorf("if_revision is for a note, and %q is not one (leave it out)", id)
	case revision != nil && isNote && *revision != n.Revision:
		return fmt.Errorf("if_revision is %d, but note %s has changed and is at revision %d (read it again)", *revision, id, n.Revision)
	case len(seqs) > 0:
		if notes, err = f.forgetEvents(db, seqs); err != nil {
			return err
		}
	case !isNote:
		return unknown(id)
	}
	for _, id := range notes {
		if err := curate.Erase(db, id); err != nil {
			return err
		}
	}
	f.Events, f.Notes = len(seqs), len(notes)
	return lexical.Purge(db)
}

// forgetEvents returns the unapproved notes that rest on the events.
func (f *Forgotten) forgetEvents(db *store.DB, seqs []int64) (proposals []string, err error) {
	args := store.Args{"seqs": seqs}
	resting, err := store.All[struct {
		ID    string
		Filed bool
	}](db, queries.Named("resting-notes"), args)
	if err != nil {
		return nil, err
	}
	for _, n := range resting {
		if n.Filed {
			f.Kept = append(f.Kept, n.ID)
		} else {
			proposals = append(proposals, n.ID)
		}
	}
	if err := db.Exec(queries.Named("remember-ids"), args); err != nil {
		return nil, err
	}
	// Another event may have raised the same error, but its label could be this one's words.
	if err := db.Exec(queries.Named("unname-errors"), args); err != nil {
		return nil, err
	}
	sessions, _, err := removeEvents(db, seqs)
	if err != nil {
		return nil, err
	}
	return proposals, dropHandoffs(db, sessions)
}

func dropHandoffs(db *store.DB, sessions []string) error {
	for _, session := range sessions {
		if err := handoff.Drop(db, session); err != nil {
			return err
		}
	}
	return nil
}

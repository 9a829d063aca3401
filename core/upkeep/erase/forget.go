package erase

import (
	"errors"
	"fmt"
	"slices"

	"ecc/core/event"
	"ecc/core/event/forgotten"
	"ecc/core/handoff"
	"ecc/core/index/lexical"
	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/note/curate"
	"ecc/core/store"
	"ecc/core/upkeep/rewind"
	"ecc/internal/text"
)

// Forgotten says what Forget erased.
type Forgotten struct {
	Events int `json:"events"`
	Notes  int `json:"notes"`
	// Kept are the approved notes that rest on the erased events, and may quote them.
	Kept []string `json:"kept"`
	// Projects are the other projects' databases that hold a copy of a personal note until their next sync.
	Projects []string `json:"projects,omitempty"`
	// SetAside are databases of this project that went out of use, and may hold a copy.
	SetAside []string `json:"set_aside,omitempty"`
	// Warning says why copies of the text may still be in unused parts of the file.
	Warning string `json:"warning,omitempty"`
}

// Forget erases a note, an event or a whole session, with all that was derived
// from it: handoffs, index entries, vectors, and proposals that rest on it.
// Given a revision, it erases only a note that is still at it.
func Forget(db *store.DB, id string, o curate.Options) (Forgotten, error) {
	result := Forgotten{Kept: []string{}}
	if err := curate.RequirePerson(db, "erase", "ecc forget "+text.Line(id, 80)); err != nil {
		return result, err
	}
	lingering, err := db.Erase(func() error {
		if ready, err := db.Ready(); !ready {
			return errors.Join(err, unknown(id))
		}
		if err := drainSpool(db); err != nil {
			return err
		}
		return db.Write(func() error { return result.forget(db, id, o) })
	})
	result.warn(lingering)
	return result, err
}

func (f *Forgotten) warn(lingering error) {
	if lingering != nil {
		f.Warning = fmt.Sprintf("%v (run VACUUM and PRAGMA wal_checkpoint(TRUNCATE) to remove the last copies)", lingering)
	}
}

func unknown(id string) error {
	return fmt.Errorf("no note, event or session has the id %.80q (ecc_list and the view ecc_sessions show ids)", id)
}

func (f *Forgotten) forget(db *store.DB, id string, o curate.Options) error {
	revision := o.IfRevision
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
		if notes, err = f.forgetNamed(db, id, seqs); err != nil {
			return err
		}
	case !isNote:
		return unknown(id)
	}
	for _, id := range notes {
		if err := curate.MarkErased(db, id); err != nil {
			return err
		}
		if err := curate.Erase(db, id, o.Root); err != nil {
			return err
		}
	}
	f.Events, f.Notes = len(seqs), len(notes)
	if n.Personal && db.Project() != nil {
		f.Projects = checkout.OtherCopies(db)
	}
	if err := errors.Join(lexical.Purge(db), db.OweScrub(), removeLeftovers(db, id), removeMirror(db)); err != nil {
		return err
	}
	f.SetAside = setAside(db)
	return nil
}

// forgetNamed is forgetEvents for the events that a person named, and records the erasure.
func (f *Forgotten) forgetNamed(db *store.DB, id string, seqs []int64) (proposals []string, err error) {
	near, err := store.All[int64](db, queries.Named("near-events"), store.Args{"seqs": seqs})
	if err == nil {
		err = markErased(db, id, seqs)
	}
	if err == nil {
		err = markSpared(db, near)
	}
	if err != nil {
		return nil, err
	}
	return f.forgetEvents(db, seqs)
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
	// Another event may have raised the same error, but its label could be this one's words.
	if err := db.Exec(queries.Named("unname-errors"), args); err != nil {
		return nil, err
	}
	sessions, _, err := removeEvents(db, seqs)
	if err != nil {
		return nil, err
	}
	return proposals, handoff.Drop(db, sessions...)
}

// markErased keeps the events from coming back. If id names a session, that goes for all it has done so far, stored or not.
func markErased(db *store.DB, id string, seqs []int64) error {
	for part := range slices.Chunk(seqs, batch) {
		events, err := event.Load(db, part)
		if err != nil {
			return err
		}
		var marks []string
		for _, e := range events {
			marks = append(marks, e.Marks()...)
		}
		if err := forgotten.Add(db, marks...); err != nil {
			return err
		}
	}
	isSession, _, err := store.One[bool](db, queries.Named("is-session"), store.Args{"id": id})
	if !isSession {
		return err
	}
	return forgotten.Add(db, forgotten.Session(id))
}

// markSpared keeps other machines from erasing those of the events that say the same as an erased one.
func markSpared(db *store.DB, seqs []int64) error {
	_, ids, err := erasedAmong(db, seqs)
	if err != nil {
		return err
	}
	for i, id := range ids {
		ids[i] = forgotten.Spared(id)
	}
	return forgotten.Add(db, ids...)
}

// drainSpool stores the events that wait, or they would keep a copy of part of a session.
func drainSpool(db *store.DB) error {
	for {
		waiting := len(event.Spooled(db))
		if _, _, err := event.Capture(db, nil, rewind.Settle); err != nil {
			return err
		}
		if len(event.Spooled(db)) >= waiting {
			return nil
		}
	}
}

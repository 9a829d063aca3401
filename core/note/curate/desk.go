// Package curate changes notes, and is the gate between what assistants propose and what a
// person has approved.
//
// Remember, Update, Link, Unlink, Retire and Judge may be called by anyone. They change an
// unapproved note at once, and only queue a change to an approved one. Approve, Reject and Undo are
// a person's acts. The gate itself is desk.save, through which every change passes.
package curate

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"

	"ecc/core/event"
	"ecc/core/event/redact"
	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/note/coderef"
	"ecc/core/note/working"
	"ecc/core/store"
	"ecc/internal/shell"
	"ecc/internal/text"
)

//go:embed curate.sql
var queries store.Queries

// maxBatch bounds how long one call holds the write lock.
const maxBatch = 10_000

// Options are taken by everything that changes a note.
type Options struct {
	note.Actor
	Root       string `json:"root"`
	IfRevision *int   `json:"if_revision"` // Refuse unless the note is still at this revision.
}

// A desk is one call's work on notes.
type desk struct {
	db       *store.DB
	by       note.Actor
	person   bool // A person's act, which may change what is approved.
	who      person
	reader   note.Reader // Sees unapproved notes whatever the approval mode.
	files    *checkout.Checkout
	personal *checkout.Checkout
	tree     *coderef.Tree
	roots    []string
	shorten  func(string) string
	alone    error // Why no file can be written in this call.
	trace    trace // What the call has done so far.
}

// work runs do in one transaction. If that fails, the files it wrote are put back.
func work(db *store.DB, o Options, person bool, do func(*desk) error) error {
	d, err := open(db, o, person)
	if err != nil {
		return err
	}
	if err := db.Write(func() error { return do(d) }); err != nil {
		return errors.Join(err, d.files.Undo(), d.personal.Undo())
	}
	working.Refresh(db)
	return nil
}

func open(db *store.DB, o Options, person bool) (d *desk, err error) {
	d = &desk{db: db, by: actor(o.Actor), person: person, reader: note.Reader{Root: o.Root, Person: true}, alone: db.Alone()}
	if d.files, err = checkout.Of(db, o.Root); err != nil {
		return nil, err
	}
	if d.shorten, err = event.Shortener(db.Project(), o.Root); err != nil {
		return nil, err
	}
	if d.roots = []string{o.Root}; d.files != nil {
		d.roots = append(d.roots, d.files.Dir(), db.Project().Root)
		d.tree, d.personal = coderef.NewTree(d.files.Dir()), checkout.Personal(db)
		d.trace.Worktree = d.files.Name()
	}
	if assistant := shell.Assistant(); person && assistant != "" {
		d.by.Assistant = cmp.Or(d.by.Assistant, assistant)
	} else if person {
		d.who = currentPerson(db)
	}
	// A person acts on the files as they are now, and other projects write personal notes.
	if person {
		_, err = checkout.Sync(db, o.Root, checkout.Quick)
	} else if d.alone == nil {
		err = d.personal.Refresh()
	}
	return d, err
}

func actor(a note.Actor) note.Actor {
	return note.Actor{Assistant: oneLine(a.Assistant), Session: oneLine(a.Session)}
}

func oneLine(name string) string {
	const maxName = 200
	return text.Line(redact.Text(name), maxName)
}

// live returns the note with this id, if it can still be changed and is at the revision asked for.
func (d *desk) live(id string, revision *int) (note.Note, error) {
	n, err := note.Get(d.db, d.reader, id)
	if err != nil {
		return n, err
	}
	if revision != nil && *revision != n.Revision {
		return n, fmt.Errorf("if_revision is %d, but note %s has changed and is at revision %d (read it again)", *revision, n.ID, n.Revision)
	}
	if n.Live() {
		return n, nil
	}
	if current, found, _ := note.Current(d.db, d.reader, n); found {
		return n, fmt.Errorf("note %s is superseded (the current one is %s)", n.ID, current.ID)
	}
	return n, fmt.Errorf("note %s is %s (remember a new one instead)", n.ID, n.Status)
}

// save stores one note, as a file too if it is approved or personal, and journals the change.
func (d *desk) save(action string, before, after note.Note) error {
	if !d.person && (before.Reviewed || after.Status == note.Approved) {
		return fmt.Errorf("only a person can change the approved note %s", after.ID)
	}
	d.touch(before)
	after.Reviewed = after.Status == note.Approved || before.Reviewed
	if err := d.store(after); err != nil {
		return err
	}
	row, _, err := note.Stored(d.db, after.ID)
	if err != nil {
		return err
	}
	after.Revision = row.Revision
	return d.journal(action, before, after)
}

func (d *desk) journal(action string, before, after note.Note) error {
	d.touch(before)
	entry := note.NewEntry(d.db, d.by, action, before, after)
	entry.Person = d.who.inJournal()
	return entry.Store(d.db)
}

func (d *desk) store(n note.Note) (err error) {
	files := d.filesOf(n)
	needsFile := n.Personal || n.Reviewed || n.Filed && n.Live()
	if files != nil && (needsFile || n.Filed) {
		if d.alone != nil {
			return d.alone
		}
		if needsFile {
			return files.Write(n)
		}
		// An assistant's file that was never approved does not go to the archive, which Git carries.
		if held, err := files.Remove(n.ID); held || err != nil {
			return err
		}
	}
	n.Filed = false
	_, err = note.Put(d.db, n)
	return err
}

// filesOf returns where the note's file belongs, or nil if this database keeps no files.
func (d *desk) filesOf(n note.Note) *checkout.Checkout {
	if n.Personal {
		return d.personal
	}
	return d.files
}

// Package curate changes notes, and is the gate between what assistants propose and what a
// person has approved.
//
// Remember, Update, Link, Unlink, Retire and Judge may be called by anyone. They change an
// unapproved note at once, and only queue a change to an approved one. Approve, Reject and Undo are
// a person's acts. The gate itself is editor.save, through which every change passes.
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

// An editor makes one call's changes to notes.
type editor struct {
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
func work(db *store.DB, o Options, person bool, do func(*editor) error) error {
	ed, err := open(db, o, person)
	if err != nil {
		return err
	}
	if err := db.Write(func() error { return do(ed) }); err != nil {
		return errors.Join(err, ed.files.Undo(), ed.personal.Undo())
	}
	working.Refresh(db)
	return nil
}

func open(db *store.DB, o Options, person bool) (ed *editor, err error) {
	ed = &editor{db: db, by: actor(o.Actor), person: person, reader: note.Reader{Root: o.Root, Person: true}, alone: db.Alone()}
	if ed.files, err = checkout.Of(db, o.Root); err != nil {
		return nil, err
	}
	if ed.shorten, err = event.Shortener(db.Project(), o.Root); err != nil {
		return nil, err
	}
	if ed.roots = []string{o.Root}; ed.files != nil {
		ed.roots = append(ed.roots, ed.files.Dir(), db.Project().Root)
		ed.tree, ed.personal = coderef.NewTree(ed.files.Dir()), checkout.Personal(db)
		ed.trace.Worktree = ed.files.Name()
	}
	if assistant := shell.Assistant(); person && assistant != "" {
		ed.by.Assistant = cmp.Or(ed.by.Assistant, assistant)
	} else if person {
		ed.who = currentPerson(db)
	}
	// A person acts on the files as they are now, and other projects write personal notes.
	if person {
		_, err = checkout.Sync(db, o.Root, checkout.Quick)
	} else if ed.alone == nil {
		err = ed.personal.Refresh()
	}
	return ed, err
}

func actor(a note.Actor) note.Actor {
	return note.Actor{Assistant: oneLine(a.Assistant), Session: oneLine(a.Session)}
}

func oneLine(name string) string {
	const maxName = 200
	return text.Line(redact.Text(name), maxName)
}

// live returns the note with this id, if it can still be changed and is at the revision asked for.
func (ed *editor) live(id string, revision *int) (note.Note, error) {
	n, err := note.Get(ed.db, ed.reader, id)
	if err != nil {
		return n, err
	}
	if revision != nil && *revision != n.Revision {
		return n, fmt.Errorf("if_revision is %d, but note %s has changed and is at revision %d (read it again)", *revision, n.ID, n.Revision)
	}
	if n.Live() {
		return n, nil
	}
	if current, found, _ := note.Current(ed.db, ed.reader, n); found {
		return n, fmt.Errorf("note %s is superseded (the current one is %s)", n.ID, current.ID)
	}
	return n, fmt.Errorf("note %s is %s (remember a new one instead)", n.ID, n.Status)
}

// save stores one note, as a file too if it is approved or personal, and journals the change.
func (ed *editor) save(action string, before, after note.Note) error {
	if !ed.person && (before.Reviewed || after.Status == note.Approved) {
		return fmt.Errorf("only a person can change the approved note %s", after.ID)
	}
	ed.touch(before)
	after.Reviewed = after.Status == note.Approved || before.Reviewed
	if err := ed.store(after); err != nil {
		return err
	}
	row, _, err := note.Stored(ed.db, after.ID)
	if err != nil {
		return err
	}
	after.Revision = row.Revision
	return ed.journal(action, before, after)
}

func (ed *editor) journal(action string, before, after note.Note) error {
	ed.touch(before)
	entry := note.NewEntry(ed.db, ed.by, action, before, after)
	entry.Person = ed.who.inJournal()
	return entry.Store(ed.db)
}

func (ed *editor) store(n note.Note) (err error) {
	files := ed.filesOf(n)
	needsFile := n.Personal || n.Reviewed || n.Filed && n.Live()
	if files != nil && (needsFile || n.Filed) {
		if ed.alone != nil {
			return ed.alone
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
	_, err = note.Put(ed.db, n)
	return err
}

// filesOf returns where the note's file belongs, or nil if this database keeps no files.
func (ed *editor) filesOf(n note.Note) *checkout.Checkout {
	if n.Personal {
		return ed.personal
	}
	return ed.files
}

package curate

import (
	"errors"
	"slices"

	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/store"
)

// comparedAtOnce notes take a hook some tens of milliseconds, and hold the write lock no longer.
const comparedAtOnce = 25

// CompareArrived raises suspects for the notes that a merge or an edit has brought, as Remember does for
// a new one. Unless all is set it stops after a few, and leaves the rest to the next call.
func CompareArrived(db *store.DB, root string, all bool) error {
	files, err := checkout.Of(db, root)
	if files == nil {
		return err
	}
	ed := &editor{db: db, reader: note.Reader{Root: root, Person: true}, files: files}
	for {
		ids, err := files.Uncompared(comparedAtOnce)
		if len(ids) == 0 {
			return err
		}
		if err := db.Write(func() error { return ed.compareEach(ids) }); err != nil || !all {
			return err
		}
	}
}

func (ed *editor) compareEach(ids []string) error {
	notes, err := note.Find(ed.db, ed.reader, ids...)
	for _, n := range notes {
		if err == nil && n.Live() {
			err = ed.compare(n)
		}
	}
	for _, id := range ids {
		err = errors.Join(err, ed.files.MarkCompared(id))
	}
	return err
}

func (ed *editor) compare(n note.Note) error {
	_, opposed, err := ed.alike(n)
	if err != nil {
		return err
	}
	for _, other := range opposed {
		pair := []note.Note{n, other}
		if n.Time < other.Time {
			slices.Reverse(pair)
		}
		if _, err := ed.suspect(pair[0], pair[1:], false); err != nil {
			return err
		}
	}
	if !ed.files.IsMain() {
		return nil // A branch's wording settles nothing for the other worktrees.
	}
	return ed.dropSettled(n)
}

// dropSettled withdraws the open suspects that a new wording of n, or a teammate's verdict in its file, has ended.
func (ed *editor) dropSettled(n note.Note) error {
	ids, err := store.All[string](ed.db, queries.Named("suspected-with"), store.Args{"id": n.ID})
	if err != nil {
		return err
	}
	others, err := note.Find(ed.db, ed.reader, ids...)
	for i, similarity := range ed.similarities(n, others) {
		other := others[i]
		if err == nil && !Opposes(n, other, similarity) && !Opposes(other, n, similarity) {
			err = ed.db.Exec(queries.Named("drop-suspect"), store.Args{"a": n.ID, "b": other.ID})
		}
	}
	return err
}

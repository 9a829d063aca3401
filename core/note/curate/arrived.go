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
	d := &desk{db: db, reader: note.Reader{Root: root, Person: true}, files: files}
	for {
		ids, err := files.Uncompared(comparedAtOnce)
		if len(ids) == 0 {
			return err
		}
		if err := db.Write(func() error { return d.compareEach(ids) }); err != nil || !all {
			return err
		}
	}
}

func (d *desk) compareEach(ids []string) error {
	notes, err := note.Find(d.db, d.reader, ids...)
	for _, n := range notes {
		if err == nil && n.Live() {
			err = d.compare(n)
		}
	}
	for _, id := range ids {
		err = errors.Join(err, d.files.MarkCompared(id))
	}
	return err
}

func (d *desk) compare(n note.Note) error {
	_, opposed, err := d.alike(n)
	if err != nil {
		return err
	}
	for _, other := range opposed {
		pair := []note.Note{n, other}
		if n.Time < other.Time {
			slices.Reverse(pair)
		}
		if _, err := d.suspect(pair[0], pair[1:], false); err != nil {
			return err
		}
	}
	if !d.files.IsMain() {
		return nil // A branch's wording settles nothing for the other worktrees.
	}
	return d.dropSettled(n)
}

// dropSettled withdraws the open suspects that a new wording of n, or a teammate's verdict in its file, has ended.
func (d *desk) dropSettled(n note.Note) error {
	ids, err := store.All[string](d.db, queries.Named("suspected-with"), store.Args{"id": n.ID})
	if err != nil {
		return err
	}
	others, err := note.Find(d.db, d.reader, ids...)
	for i, similarity := range d.similarities(n, others) {
		other := others[i]
		if err == nil && !Opposes(n, other, similarity) && !Opposes(other, n, similarity) {
			err = d.db.Exec(queries.Named("drop-suspect"), store.Args{"a": n.ID, "b": other.ID})
		}
	}
	return err
}

package curate

import (
	"errors"

	"ecc/core/event/forgotten"
	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/note/working"
	"ecc/core/store"
)

// Erase removes a note for good, with its files, changes and journal, and keeps it from being imported again.
// Its words stay in the search index until lexical.Purge. An id that names no note is an error.
func Erase(db *store.DB, id, root string) error {
	if err := db.Alone(); err != nil {
		return err
	}
	return db.Write(func() error {
		n, found, err := note.Stored(db, id)
		if err == nil && !found {
			_, err = note.Get(db, note.Reader{}, id)
		}
		if err == nil {
			err = markErased(db, n)
		}
		if err == nil {
			err = eraseReasons(db, id, root)
		}
		if err == nil {
			err = checkout.Erase(db, id)
		}
		if err != nil {
			return err
		}
		return errors.Join(note.Erase(db, n), working.Remove(db))
	})
}

// eraseReasons takes a note's reason out of the notes that it replaced, which repeat it as why they were archived.
func eraseReasons(db *store.DB, id, root string) error {
	copies, err := store.All[struct{ Note, Reason string }](db, queries.Named("repeated-reasons"), store.Args{"id": id})
	if len(copies) == 0 {
		return err
	}
	return work(db, Options{Root: root}, true, func(d *desk) error {
		for _, c := range copies {
			old, err := note.Get(db, d.reader, c.Note)
			if err == nil && old.ArchiveReason == c.Reason {
				after := old
				after.ArchiveReason = ""
				err = d.save("update", old, after)
			}
			if err != nil && !errors.Is(err, note.ErrNotFound) {
				return err
			}
			for _, name := range []string{"drop-journalled-reason", "drop-old-originals", "drop-arrivals"} {
				if err := db.Exec(queries.Named(name), store.Args{"id": c.Note, "reason": c.Reason}); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// markErased records a note under each wording that it has had, since its source still holds the first.
func markErased(db *store.DB, n note.Note) error {
	versions, err := store.All[struct{ Summary, Detail string }](db, queries.Named("wordings"), store.Args{"id": n.ID})
	if err != nil {
		return err
	}
	marks := []string{n.ID}
	for _, v := range versions {
		whole := v.Summary + " " + v.Detail
		// The last is for a record that its tool has since archived, which an import makes an event.
		marks = append(marks, forgotten.Words("summary", v.Summary), forgotten.Words("note", whole), forgotten.At(n.Time, whole))
	}
	return forgotten.Add(db, marks...)
}

// wasErased reports whether a note that is made from history is one that a person erased.
func wasErased(db *store.DB, n note.Note) (bool, error) {
	erased, err := forgotten.Since(db, n.Time, forgotten.Words("summary", n.Summary))
	if erased || err != nil || len(n.Events) > 0 {
		return erased, err
	}
	// A file with no date is dated by its last change, which a new clone moves forward.
	return forgotten.Has(db, forgotten.Words("note", n.Summary+" "+n.Detail))
}

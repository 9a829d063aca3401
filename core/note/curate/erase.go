package curate

import (
	"errors"

	"ecc/core/event/forgotten"
	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/note/working"
	"ecc/core/store"
)

// Erase removes a note for good, with its files, changes and journal.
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
	return work(db, Options{Root: root}, true, func(ed *editor) error {
		for _, c := range copies {
			old, err := note.Get(db, ed.reader, c.Note)
			if err == nil && old.ArchiveReason == c.Reason {
				after := old
				after.ArchiveReason = ""
				err = ed.save("update", old, after)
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

// MarkErased keeps a note that is about to be erased from being imported again. It records each
// wording that the note has had, since its source still holds the first. Call it inside Write.
func MarkErased(db *store.DB, id string) error {
	versions, err := store.All[note.Note](db, queries.Named("wordings"), store.Args{"id": id})
	if err != nil {
		return err
	}
	marks, err := store.All[string](db, queries.Named("origin"), store.Args{"id": id})
	if err != nil {
		return err
	}
	marks = append(marks, id)
	for _, v := range versions {
		// The last is for a record that its tool has since archived, which an import makes an event.
		marks = append(marks, forgotten.Words("summary", v.Summary), wording(v), forgotten.At(v.Time, v.Summary+" "+v.Detail))
		twins, err := store.All[string](db, queries.Named("twins"), store.Args{"id": id, "summary": v.Summary})
		if err != nil {
			return err
		}
		for _, twin := range twins {
			marks = append(marks, forgotten.Spared(twin))
		}
	}
	return forgotten.Add(db, marks...)
}

// wording marks all that a note says.
func wording(n note.Note) string { return forgotten.Words("note", n.Summary+" "+n.Detail) }

// wasErased reports whether a note that is made from history is one that a person erased.
func wasErased(db *store.DB, n note.Note) (bool, error) {
	erased, err := forgotten.Since(db, n.Time, forgotten.Words("summary", n.Summary))
	if erased || err != nil || len(n.Events) > 0 {
		return erased, err
	}
	// A file with no date is dated by its last change, which a new clone moves forward.
	return forgotten.Has(db, wording(n))
}

package checkout

import (
	"ecc/core/note"
	"ecc/core/store"
)

// A file is what is known of one note file.
type file struct {
	ID, Path, Stamp string
	Hash            string    // "" if an assistant deleted the file and no person has agreed.
	Status          string    // Note's own, or superseded if another file replaces it.
	Note            note.Note // The last version that counts, which a broken or unapproved edit is not.
	Counted         string    // The hash of that version.
	Checkout        string    // Set only by the query for holders.

	data    []byte      // If it has just been read or written.
	author  *note.Actor // The assistant that has just been found to have written it.
	pending *note.Patch // What that assistant did to an approved note.
}

// served returns the note as this file's checkout is served it.
func (f file) served() note.Note {
	n := f.Note
	n.Status, n.Filed = f.Status, f.ID != ""
	n.Reviewed = n.Status == note.Approved || n.Filed && !n.Personal && n.Status != note.Proposed && n.Status != note.Rejected
	return n
}

func (c *Checkout) file(id string) (file, bool, error) {
	return store.One[file](c.db, queries.Named("file"), store.Args{"checkout": c.name, "id": id})
}

func holders(db *store.DB, id string) ([]file, error) {
	return store.All[file](db, queries.Named("holders"), store.Args{"id": id})
}

// record stores f. If edited is set the note gets a new revision, even if its row follows
// another checkout's version.
func (c *Checkout) record(f file, edited bool) error {
	if err := c.db.Exec(queries.Named("put-file"), store.Args{
		"checkout": c.name, "id": f.ID, "path": f.Path, "stamp": f.Stamp, "hash": f.Hash, "status": f.Status,
		"section": f.Note.Section(), "time": f.Note.Time, "note": f.Note.Content(), "counted": f.Counted,
	}); err != nil {
		return err
	}
	if f.data != nil && f.Counted == f.Hash {
		if err := c.keepOriginal(f.ID, f.data); err != nil {
			return err
		}
	}
	_, err := follow(c.db, f.ID, edited)
	return err
}

// drop forgets this checkout's file of a note, and reports whether another checkout has one.
func (c *Checkout) drop(id string) (held bool, err error) {
	if err := c.db.Exec(queries.Named("drop-file"), store.Args{"checkout": c.name, "id": id}); err != nil {
		return false, err
	}
	return follow(c.db, id, false)
}

// follow brings a note's row in line with its files, and reports whether it has any.
func follow(db *store.DB, id string, edited bool) (held bool, err error) {
	files, err := holders(db, id)
	if err != nil || len(files) == 0 {
		return false, err
	}
	row, _, err := note.Stored(db, id)
	if err != nil {
		return false, err
	}
	if n := files[0].served(); edited || !row.Filed || !note.Same(row, n) {
		n.Reviewed = n.Reviewed || row.Reviewed
		if row, err = note.Put(db, n); err != nil {
			return false, err
		}
	}
	for _, f := range files {
		args := store.Args{"checkout": f.Checkout, "id": id, "seq": row.Seq, "differs": !note.Same(row, f.served())}
		if err := db.Exec(queries.Named("mark-file"), args); err != nil {
			return false, err
		}
	}
	return true, nil
}

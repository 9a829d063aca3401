package curate

import (
	"errors"

	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/note/working"
	"ecc/core/store"
)

// Erase removes a note for good, with its files, changes and journal. Its words stay in the
// search index until lexical.Purge. An id that names no note is an error.
func Erase(db *store.DB, id string) error {
	if err := db.Alone(); err != nil {
		return err
	}
	return db.Write(func() error {
		n, found, err := note.Stored(db, id)
		if err == nil && !found {
			_, err = note.Get(db, note.Reader{}, id)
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

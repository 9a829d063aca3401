package curate

import (
	"ecc/core/checkout"
	"ecc/core/note"
	"ecc/core/store"
)

// Erase removes a note for good, with its files, changes and journal, and reports whether id
// named one. Call it inside Write, last, since the files do not come back; then lexical.Purge.
func Erase(db *store.DB, id string) (bool, error) {
	n, found, err := note.Stored(db, id)
	if !found {
		return false, err
	}
	if err := checkout.Erase(db, id); err != nil {
		return true, err
	}
	return true, note.Erase(db, n)
}

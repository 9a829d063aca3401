package upkeep

import (
	"ecc/core/event"
	"ecc/core/index/lexical"
	"ecc/core/note"
	"ecc/core/note/working"
	"ecc/core/store"
)

// Rebuilt counts the records that Rebuild went through.
type Rebuilt struct {
	Events int `json:"events"`
	Notes  int `json:"notes"`
}

// Rebuild makes the search index and the sessions' rows again from the events and notes, and adds the edges that are missing.
func Rebuild(db *store.DB) (result Rebuilt, err error) {
	err = db.Write(func() (err error) {
		if err := lexical.Clear(db); err != nil {
			return err
		}
		if result.Events, err = event.Rederive(db); err != nil {
			return err
		}
		if err := working.Recount(db); err != nil {
			return err
		}
		result.Notes, err = note.Rederive(db)
		return err
	})
	return result, err
}

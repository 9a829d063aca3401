// Package rewind drops what was made of the turns that a person has taken back.
package rewind

import (
	_ "embed"

	"ecc/core/handoff"
	"ecc/core/note"
	"ecc/core/store"
)

//go:embed rewind.sql
var queries store.Queries

// Settle drops the handoffs that hold a session's events, and the proposals that have no other ground.
// They are not rejected, since the person may be about to say the same again. Call it inside Write.
func Settle(db *store.DB, session string, events []string) error {
	proposals, err := store.All[string](db, queries.Named("unfounded"), store.Args{"events": events})
	if err != nil {
		return err
	}
	for _, id := range proposals {
		n, _, err := note.Stored(db, id)
		if err != nil {
			return err
		}
		if err := note.Erase(db, n); err != nil {
			return err
		}
	}
	return handoff.Drop(db, session)
}

package event

import (
	"fmt"

	"ecc/core/store"
	"ecc/internal/refusal"
)

// RequireSession returns an error unless a session has this id, or a note was made in one that had.
func RequireSession(db *store.DB, id string) error {
	known, err := db.Ready()
	if known {
		known, _, err = store.One[bool](db, queries.Named("has-session"), store.Args{"session": id})
	}
	if err == nil && !known {
		err = refusal.NoSession.Mark(fmt.Errorf("no session has the id %.200q (the view ecc_sessions lists them)", id))
	}
	return err
}

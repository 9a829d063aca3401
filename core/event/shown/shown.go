// Package shown remembers what a session has been told in its current context
// window, so that nothing is said twice, and counts the bytes injected.
package shown

import (
	_ "embed"

	"ecc/core/store"
)

//go:embed shown.sql
var queries store.Queries

// Fresh returns, in order, the items that session has not been shown. An item is
// any text that names a thing, such as a note's id.
func Fresh(db *store.DB, session string, items []string) ([]string, error) {
	if session == "" || len(items) == 0 {
		return items, nil
	}
	return store.All[string](db, queries.Named("fresh"), store.Args{"session": session, "items": items})
}

// Record notes that text, holding items, was injected into session. It is only
// bookkeeping: under a held lock or in a read-only file it does nothing, and an
// item may then be shown again.
func Record(db *store.DB, session, text string, items []string) {
	if ready, _ := db.Ready(); !ready || session == "" || text == "" {
		return
	}
	_ = db.Write(func() error {
		args := store.Args{"session": session, "items": items, "bytes": len(text)}
		if err := db.Exec(queries.Named("record"), args); err != nil {
			return err
		}
		return db.Exec(queries.Named("count"), args)
	})
}

// Reset starts a new context window. Call it inside Write.
func Reset(db *store.DB, session string) error {
	return db.Exec(queries.Named("reset"), store.Args{"session": session})
}

// Bytes returns how much has been injected into all sessions.
func Bytes(db *store.DB) (int, error) { return store.Meta[int](db, "injected_bytes") }

// Package forgotten records what a person erased, so that no import brings it back.
//
// A row is an id or a mark, with the time of the erasure. A mark is a digest of something by which
// another record of the same thing can be told: a hook, a transcript and another tool's database each
// give one event a different id. Rows hold no text, and are the same on every machine.
package forgotten

import (
	_ "embed"
	"strconv"
	"strings"
	"time"

	"ecc/core/store"
)

//go:embed forgotten.sql
var queries store.Queries

// Add records ids and marks as erased now. Call it inside Write.
func Add(db *store.DB, marks ...string) error {
	return db.Exec(queries.Named("add"), store.Args{"marks": marks, "now": db.Now})
}

// Erasures are ids and marks, each with the time of its erasure in Unix milliseconds.
type Erasures map[string]int64

// News returns those of another database's erasures that this one lacks, or has at an earlier time.
func News(db *store.DB, theirs Erasures) ([]string, error) {
	return store.All[string](db, queries.Named("news"), store.Args{"erasures": theirs})
}

// Merge adds another database's erasures, with their own times. Call it inside Write.
func Merge(db *store.DB, theirs Erasures) error {
	return db.Exec(queries.Named("merge"), store.Args{"erasures": theirs})
}

// Any reports whether anything was ever erased.
func Any(db *store.DB) (bool, error) {
	found, _, err := store.One[bool](db, queries.Named("any"), nil)
	return found, err
}

// Has reports whether an id or a mark was ever erased.
func Has(db *store.DB, mark string) (bool, error) { return Since(db, 0, mark) }

// Since reports whether one of the marks was erased after a record's time. What is said after an erasure is new.
func Since(db *store.DB, at store.Time, marks ...string) (bool, error) {
	found, _, err := store.One[bool](db, queries.Named("since"), store.Args{"marks": marks, "time": at})
	return found, err
}

// Session marks all that a session did.
func Session(id string) string { return store.DerivedID("s", id) }

// Spared marks a record that says the same as one that was erased, and that the person left. Without
// it another machine could not tell it from that machine's own copy of the erased one.
func Spared(id string) string { return store.DerivedID("k", id) }

// Words marks a text within a scope, however it is spaced.
func Words(scope, text string) string {
	return store.DerivedID("w", scope, strings.Join(strings.Fields(text), " "))
}

// At marks a text that was said in a certain minute, in whichever session.
// A fork of a session repeats its history under another id, and so does another tool.
func At(at store.Time, text string) string {
	return Words("minute "+strconv.FormatInt(int64(at)/time.Minute.Milliseconds(), 10), text)
}

// Around returns what At gives for that minute and its neighbours, since two records of one event differ a little in time.
func Around(at store.Time, text string) []string {
	minute := store.Time(time.Minute.Milliseconds())
	return []string{At(at-minute, text), At(at, text), At(at+minute, text)}
}

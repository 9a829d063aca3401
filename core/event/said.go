package event

import (
	"slices"

	"ecc/core/store"
)

// Conversation lists the kinds in which a person and an assistant speak to each other.
var Conversation = []string{Prompt, Reply, Plan, Answer}

// Around returns up to n events of the given kinds from before e in its session, and as many from after it.
// Both are in the order that they happened, which may not be the order that they arrived in.
func Around(db *store.DB, e Event, kinds []string, n int) (before, after []Event, err error) {
	args := store.Args{"session": e.Session, "time": e.Time, "seq": e.Seq, "kinds": kinds, "limit": n}
	if before, err = store.All[Event](db, queries.Named("before"), args); err != nil {
		return nil, nil, err
	}
	slices.Reverse(before)
	after, err = store.All[Event](db, queries.Named("after"), args)
	return before, after, err
}

package handoff

import (
	"slices"
	"time"

	"ecc/core/store"
)

// A Session is what a brief needs to know of the session that it is for.
type Session struct {
	Known    bool
	Worktree string
	Active   store.Time // when it last did anything
	// Emptied is when it was last compacted or cleared, if ever.
	Emptied store.Time
}

// Worktree returns the name of the worktree at root. Any folder but a linked worktree counts as the main checkout.
func Worktree(db *store.DB, root string) string {
	if db.Project() == nil || root == "" {
		return ""
	}
	checkout, _ := db.Project().Checkout(root)
	return checkout.Worktree
}

// Session looks a session up. An unknown one is no error.
func (r *Reader) Session(id string) (Session, error) {
	if !r.ready {
		return Session{}, nil
	}
	s, _, err := store.One[Session](r.db, queries.Named("session"), store.Args{"session": id})
	return s, err
}

// Latest returns the session whose work a new one in the worktree would take over, and whether there is one.
// newcomer names the new session, or is nil.
func (r *Reader) Latest(worktree string, newcomer *string) (string, bool, error) {
	if !r.ready {
		return "", false, nil
	}
	return r.predecessor(newcomer, worktree, endOfTime)
}

// Alongside returns the handoffs of up to limit other sessions that worked in h's worktree at about the same time
// or later, latest first.
func (r *Reader) Alongside(h Handoff, worktree string, limit int) ([]Handoff, error) {
	const overlap = 30 * time.Minute
	ids, err := store.All[string](r.db, queries.Named("alongside"), store.Args{
		"worktree": worktree, "since": store.At(h.Time.Go().Add(-overlap)), "except": append(slices.Clone(h.Lineage), h.Session), "limit": limit,
	})
	var others []Handoff
	for _, id := range ids {
		other, err := r.Plain(id)
		if err != nil {
			return nil, err
		}
		if other.Headline != "" {
			others = append(others, other)
		}
	}
	return others, err
}

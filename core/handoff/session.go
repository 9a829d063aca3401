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

// Alongside returns the handoffs of other sessions that worked on tasks of their own in h's worktree,
// at about the same time or later, latest first.
func (r *Reader) Alongside(h Handoff, worktree string) ([]Handoff, error) {
	const overlap = 30 * time.Minute
	states, err := r.foldOthers("others", worktree, store.At(h.Time.Go().Add(-overlap)), append(slices.Clone(h.Lineage), h.Session))
	var others []Handoff
	for _, s := range states {
		if task := s.task(); task.Text != "" && task.Session == s.Session {
			other, err := r.Plain(s.Session)
			if err != nil {
				return nil, err
			}
			others = append(others, other)
		}
	}
	return others, err
}

// foldOthers folds the last few sessions that worked in a worktree since a time: with the query "behind",
// only those that have run a command since their stored fold.
func (r *Reader) foldOthers(query, worktree string, since store.Time, except []string) ([]*state, error) {
	const limit = 2
	args := store.Args{"worktree": worktree, "since": since, "except": except, "limit": limit, "rules": rules}
	ids, err := store.All[string](r.db, queries.Named(query), args)
	states := make([]*state, len(ids))
	for i, id := range ids {
		if states[i], err = r.load(id, 0); err != nil {
			return nil, err
		}
	}
	return states, err
}

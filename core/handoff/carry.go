package handoff

import (
	"slices"
	"time"

	"ecc/core/store"
)

const (
	// relayGap is the longest pause across which open work passes to the next session.
	relayGap = 14 * 24 * time.Hour
	// recent is how long finished work and passing remarks do.
	recent = 24 * time.Hour
	// maxAncestors bounds how many sessions that were never folded one call goes back through.
	maxAncestors = 32
)

// carry returns the state that a session starting at the given time takes over from s, which it consumes.
func (s *state) carry(session string, at store.Time) *state {
	old := func(it item) bool { return at.Sub(it.Time) > recent }
	next := &state{
		Session: session, Lineage: tail(append(s.Lineage, s.Session), maxLineage), Prompts: s.Prompts, Listed: s.Listed,
		Decisions: slices.DeleteFunc(s.Decisions, func(r ruling) bool { return old(r.item) && r.Status != Final }),
		Errors:    slices.DeleteFunc(s.Errors, func(f fault) bool { return old(f.item) && f.Status == Resolved }),
		Todos:     slices.DeleteFunc(s.Todos, func(t todo) bool { return old(t.item) && !t.open() }),
		Files:     slices.DeleteFunc(s.Files, old),
		Done:      slices.DeleteFunc(s.Done, func(d deed) bool { return old(d.item) }),
		Reply:     s.Reply,
		Answer:    s.Answer,
	}
	task := s.task()
	next.Requests = slices.DeleteFunc(s.Requests, func(r request) bool { return at.Sub(r.Time) > relayGap && r != task })
	if at.Sub(store.Time(s.Active.Time)) <= recent {
		next.Omitted, next.MoreFiles = s.Omitted, s.MoreFiles
	}
	return next
}

// predecessor returns the session whose work a new one takes over: the last to work in the same worktree before
// the given position. A session that began with a clear follows the one that ended just then, whatever
// else was running.
func (r *Reader) predecessor(session *string, worktree string, before position) (id string, found bool, err error) {
	row, found, err := store.One[struct{ ID string }](r.db, queries.Named("predecessor"), store.Args{
		"session": session, "worktree": worktree, "time": before.Time, "seq": before.Seq,
	})
	return row.ID, found, err
}

// seed returns the state that a session starts from, given its first work.
func (r *Reader) seed(session, worktree string, first position, depth int) (*state, error) {
	fresh := &state{Session: session}
	if depth == maxAncestors {
		return fresh, nil
	}
	id, found, err := r.predecessor(&session, worktree, first)
	if err != nil || !found {
		return fresh, err
	}
	parent, err := r.load(id, depth+1)
	if err == nil && parent.Active.compare(first) > 0 { // it went on afterwards
		parent, err = r.replay(id, first, depth+1)
	}
	if err != nil || store.Time(first.Time).Sub(store.Time(parent.Active.Time)) > relayGap {
		return fresh, err
	}
	parent, err = decode(encode(parent))
	if err != nil {
		return nil, err
	}
	return parent.carry(session, store.Time(first.Time)), nil
}

package handoff

import (
	"slices"
	"time"

	"ecc/core/event"
	"ecc/core/store"
)

const (
	// HotFor is how long after its last activity work is taken to be still going on.
	HotFor = 30 * time.Minute
	// relayGap is the longest pause across which open work passes to the next session.
	relayGap = 14 * 24 * time.Hour
	// recent is how long finished work and passing remarks do.
	recent = 24 * time.Hour
	// maxAncestors bounds how many sessions that were never folded one call goes back through.
	maxAncestors = 32
)

// seed returns the state that a session starts from, given its first work. A prompt may name, as its item, the session to take over from.
func (r *Reader) seed(first event.Event, depth int) (*state, error) {
	fresh := &state{Session: first.Session}
	if depth == maxAncestors {
		return fresh, nil
	}
	at := positionOf(first)
	isNamed := first.Kind == event.Prompt && first.Item != "" && first.Item != first.Session
	earlier := []candidate{{ID: first.Item}}
	var err error
	if !isNamed {
		earlier, err = r.earlier(Viewer{Session: &first.Session, Worktree: first.Worktree, Branch: first.Branch}, at)
	}
	if err != nil || len(earlier) == 0 {
		return fresh, err
	}
	parent, err := r.load(earlier[0].ID, depth+1)
	if err == nil && parent.Active.compare(at) > 0 { // it went on afterwards
		parent, err = r.replay(earlier[0].ID, at, depth+1)
	}
	if err != nil {
		return nil, err
	}
	pause := first.Time.Sub(store.Time(parent.Active.Time))
	if pause > relayGap && !isNamed {
		return fresh, nil
	}
	if parent, err = decode(encode(parent)); err != nil {
		return nil, err
	}
	parent.endTurn()
	wasBriefed := earlier[0].IsOwn && pause <= HotFor
	isSaid := first.Kind == event.Prompt || first.Kind == event.Plan
	takesUp := isNamed || isSaid && parent.view().IsTakenUpBy(first.Text)
	if !earlier[0].IsOwn && !takesUp {
		return fresh, nil
	}
	next := parent.carry(first.Session, first.Time)
	if isSaid && !wasBriefed && !takesUp {
		next.disown(func(session string) bool { return session != first.Session })
		next.Lineage = tail(append(parent.Lineage, parent.Session), maxLineage)
	}
	return next, nil
}

// carry returns the state that a session starting at the given time takes over from s, which it consumes.
func (s *state) carry(session string, at store.Time) *state {
	isOld := func(it Item) bool { return at.Sub(it.Time) > recent }
	next := &state{
		Session: session, Lineage: tail(append(slices.Clone(s.Lineage), s.Session), maxLineage),
		Turn: turn{Number: s.Turn.Number, Topic: s.Turn.Topic}, Goal: s.Goal, FollowUps: s.FollowUps, Reply: s.Reply,
		Quotes: s.Quotes, Listed: s.Listed, Files: s.Files, Uncommitted: s.Uncommitted,
		Decisions: slices.DeleteFunc(s.Decisions, func(c Choice) bool { return isOld(c.Item) && c.Status != Final }),
		Errors:    slices.DeleteFunc(s.Errors, func(f failure) bool { return isOld(f.Item) && !f.stillFails() }),
		Todos:     slices.DeleteFunc(s.Todos, func(t todo) bool { return isOld(t.Item) && !t.isOpen() }),
		Done:      slices.DeleteFunc(s.Done, func(d success) bool { return isOld(d.Item) }),
	}
	next.dropFiles(isOld)
	task := s.task()
	next.Requests = slices.DeleteFunc(s.Requests, func(r request) bool { return at.Sub(r.Time) > relayGap && r != task })
	if at.Sub(store.Time(s.Active.Time)) <= recent {
		next.Omitted = s.Omitted
		next.MoreFiles = s.MoreFiles
	}
	return next
}

// disown gives back the work of other sessions. Their decisions and failing checks stay, since those hold for the
// whole worktree.
func (s *state) disown(isTheirs func(session string) bool) {
	theirs := func(it Item) bool { return isTheirs(it.Session) }
	s.Requests = slices.DeleteFunc(s.Requests, func(r request) bool { return theirs(r.Item) })
	s.FollowUps = slices.DeleteFunc(s.FollowUps, theirs)
	s.Todos = slices.DeleteFunc(s.Todos, func(t todo) bool { return theirs(t.Item) })
	s.Done = slices.DeleteFunc(s.Done, func(d success) bool { return theirs(d.Item) })
	s.Errors = slices.DeleteFunc(s.Errors, func(f failure) bool { return theirs(f.Item) && !f.stillFails() })
	s.Lineage = slices.DeleteFunc(s.Lineage, isTheirs)
	s.dropFiles(theirs)
	if theirs(s.Goal.Item) {
		s.Goal = request{}
	}
	if theirs(s.Reply.Item) {
		s.Reply = reply{}
	}
	s.Quotes.Keep(func(m, i int) bool {
		message := s.Quotes.Messages[m]
		return !isTheirs(message.Session) || message.Passages[i].Lasting == likelyToLast
	})
}

func (s *state) dropFiles(drop func(Item) bool) {
	s.Uncommitted = len(slices.DeleteFunc(slices.Clone(tail(s.Files, s.Uncommitted)), drop))
	before := len(s.Files)
	s.Files = slices.DeleteFunc(s.Files, drop)
	if len(s.Files) < before {
		s.MoreFiles = 0
	}
}

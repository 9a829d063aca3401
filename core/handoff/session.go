package handoff

import (
	"cmp"
	"slices"
	"time"

	"ecc/core/event"
	"ecc/core/store"
)

const (
	// Only the latest sessions are looked at, so that the cost does not grow with the database.
	maxRecent     = 100
	maxCandidates = 4 // of each sort
	maxOthers     = 3
	// skew is how far a host's clock may be ahead of this one before its times are doubted.
	skew = 5 * time.Minute
)

// A Viewer is who asks for earlier work, and from where.
type Viewer struct {
	Session          *string // nil if it has no id
	Worktree, Branch string
}

// ViewerAt returns a viewer in the checkout at root. Any folder but a linked worktree counts as the main checkout.
func ViewerAt(db *store.DB, root string) Viewer {
	if db.User != nil {
		return Viewer{Worktree: event.Worktree(*db.User)}
	}
	if db.Project() == nil {
		return Viewer{}
	}
	checkout, err := db.Project().Checkout(root)
	if err != nil {
		checkout = db.Project().Main()
	}
	return Viewer{Worktree: checkout.Worktree, Branch: checkout.Branch()}
}

// A Session is what a brief needs to know of a session without folding it.
type Session struct {
	Known    bool
	Worktree string
	Active   store.Time // when it last did anything
	Arrived  store.Time
	Prompts  int
	// Emptied is when it was last compacted or cleared, if ever.
	Emptied store.Time
	// Resumed is set if the host has just opened it again, with its conversation.
	Resumed bool
}

// Session looks a session up. An unknown one is no error.
func (r *Reader) Session(id string) (Session, error) {
	if !r.ready {
		return Session{}, nil
	}
	s, _, err := store.One[Session](r.db, queries.Named("session"), store.Args{"session": id})
	if s.Active.Sub(r.db.Now) > skew && s.Arrived != 0 {
		s.Active = s.Arrived
	}
	return s, err
}

// A candidate is a session whose work another might take over.
type candidate struct {
	ID, Branch, Mode string
	Prompts          int
	Arrived          store.Time
	// These are of its last work before the viewer's first.
	Time    store.Time
	Seq     int64
	HasWork bool // it edited or ran something
	Cleared bool // the viewer began by clearing it

	// IsOwn is set if it worked on the viewer's branch, or on none that is still there.
	IsOwn bool
}

// isAside reports whether the session is a script's one-shot or a review, which is not where a person's work stands.
func (c candidate) isAside() bool {
	return c.Mode == event.Review || c.Mode == event.Headless && c.Prompts < 2
}

// earlier returns the sessions that worked in the viewer's worktree before a position. The first is the one that
// a new session takes over from, if it IsOwn.
func (r *Reader) earlier(v Viewer, before position) ([]candidate, error) {
	args := store.Args{"session": v.Session, "worktree": v.Worktree, "time": before.Time, "seq": before.Seq, "limit": maxRecent, "kinds": workKinds}
	sessions, err := store.All[candidate](r.db, queries.Named("recent-sessions"), args)
	if err != nil {
		return nil, err
	}
	onBranch := func(c candidate) bool { return c.Branch == "" || v.Branch == "" || c.Branch == v.Branch }
	var ids []string
	counts := map[[2]bool]int{}
	for _, c := range sessions {
		sort := [2]bool{c.isAside(), onBranch(c)}
		if counts[sort]++; counts[sort] <= maxCandidates {
			ids = append(ids, c.ID)
		}
	}
	args["sessions"] = ids
	candidates, err := store.All[candidate](r.db, queries.Named("last-work"), args)
	if err != nil {
		return nil, err
	}
	correctClocks(candidates)
	for i, c := range candidates {
		candidates[i].IsOwn = onBranch(c) || !r.hasBranch(c.Branch)
	}
	// A handicap is how much later than another's its work must be, for a session to be preferred.
	handicap := func(c candidate) (d time.Duration) {
		if !onBranch(c) {
			d += recent
		}
		if c.isAside() {
			d += relayGap
		}
		if c.isAside() && !c.HasWork {
			d += relayGap
		}
		return d
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(
			trueFirst(a.Cleared, b.Cleared), trueFirst(a.IsOwn, b.IsOwn),
			cmp.Compare(b.Time.Sub(a.Time), handicap(b)-handicap(a)), cmp.Compare(b.Seq, a.Seq),
		)
	})
	return candidates, nil
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// correctClocks takes back the times of a clock that ran ahead: no work happened after it, or anything later, was stored.
func correctClocks(candidates []candidate) {
	for i, c := range candidates {
		for _, later := range candidates {
			if later.Seq >= c.Seq && later.Arrived != 0 && c.Time.Sub(later.Arrived) > skew {
				candidates[i].Time = min(candidates[i].Time, later.Arrived-store.Time(skew.Milliseconds()))
			}
		}
	}
}

func (r *Reader) hasBranch(name string) bool {
	if r.db.Project() == nil {
		return true
	}
	if _, known := r.branches[name]; !known {
		r.branches[name] = r.db.Project().Main().HasBranch(name)
	}
	return r.branches[name]
}

// Latest returns the session whose work the viewer would take over, and whether there is one.
func (r *Reader) Latest(v Viewer) (string, bool, error) {
	candidates, err := r.candidates(v)
	if len(candidates) == 0 || !candidates[0].IsOwn {
		return "", false, err
	}
	return candidates[0].ID, true, nil
}

// LatestOnAnyBranch is Latest, but falls back on another branch's work.
func (r *Reader) LatestOnAnyBranch(v Viewer) (string, bool, error) {
	candidates, err := r.candidates(v)
	if len(candidates) == 0 {
		return "", false, err
	}
	return candidates[0].ID, true, nil
}

// candidates keeps its last answer, since a brief asks twice.
func (r *Reader) candidates(v Viewer) (_ []candidate, err error) {
	if r.ready && (r.latest == nil || r.viewer != v) {
		r.viewer = v
		r.latest, err = r.earlier(v, endOfTime)
	}
	return r.latest, err
}

// Others returns the work in progress beside w, which may be empty, latest first: that of sessions which ran at
// about the same time or later, and the latest on each other branch.
func (r *Reader) Others(v Viewer, w Work) ([]Work, error) {
	candidates, err := r.candidates(v)
	candidates = slices.Clone(candidates)
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.Time, a.Time) })
	var others []Work
	listed := map[string]bool{}
	for _, c := range candidates {
		isPartOfIt := c.ID == w.Session || slices.Contains(w.Lineage, c.ID)
		ranAlongside := c.IsOwn && w.Time.Sub(c.Time) <= HotFor
		isOtherBranch := !c.IsOwn && !listed[c.Branch] && r.db.Now.Sub(c.Time) <= relayGap
		if isPartOfIt || c.isAside() && !c.HasWork || !ranAlongside && !isOtherBranch {
			continue
		}
		other, err := r.Plain(c.ID)
		if err != nil {
			return nil, err
		}
		if c.isAside() && len(other.Changed) == 0 || c.IsOwn && !other.HasOwnTask() {
			continue
		}
		listed[c.Branch] = true
		if others = append(others, other); len(others) == maxOthers {
			break
		}
	}
	return others, err
}

package why

import (
	"slices"
	"strings"
	"time"

	"ecc/core/event"
	"ecc/core/recall/session"
	"ecc/core/store"
	"ecc/internal/git"
)

const (
	// maxEdits of a file, the latest before its commit, are searched for the line.
	maxEdits = 500
	// minDistinct bytes make a line unlikely to be written twice, as "return nil, err" is.
	minDistinct = 20
	// clockSlack covers Git's whole seconds, and a hook that runs after a call which both edits and commits.
	clockSlack = 5 * time.Second
	// maxPending is how long an edit is thought to wait for its commit.
	maxPending = 14 * 24 * time.Hour
)

// A trail leads to a session, and says on what evidence.
type trail struct {
	session.Session
	evidence string
	anchor   event.Event // the edit, or failing that the command which committed
	quotes   []passage
}

func (q *inquiry) findTrails() error {
	find := q.lineTrails
	if q.line == 0 {
		find = q.fileTrails
	}
	trails, err := find()
	if err != nil {
		return err
	}
	for _, t := range trails {
		if t.Session, err = session.Describe(q.db, t.anchor.Session); err != nil {
			return err
		}
		if t.quotes, err = q.quotes(t.anchor); err != nil {
			return err
		}
		q.trails = append(q.trails, t)
	}
	return nil
}

// fileTrails leads to the latest session that edited the file, and to the first.
func (q *inquiry) fileTrails() ([]trail, error) {
	edits, err := store.All[event.Event](q.db, queries.Named("first-edits"), store.Args{"path": q.path})
	switch {
	case err != nil:
		return nil, err
	case len(edits) == 0 && len(q.commits) > 0:
		maker, found, err := q.maker(q.commits[0])
		if !found {
			return nil, err
		}
		return []trail{{evidence: "Last committed in", anchor: maker}}, nil
	case len(edits) == 0:
		return nil, nil
	case len(edits) == 1:
		return []trail{{evidence: "Edited in", anchor: edits[0]}}, nil
	}
	return []trail{{evidence: "Last edited in", anchor: edits[len(edits)-1]}, {evidence: "First edited in", anchor: edits[0]}}, nil
}

// lineTrails leads to at most one session, by the best evidence that there is.
func (q *inquiry) lineTrails() ([]trail, error) {
	var maker event.Event
	until := q.db.Now.Go()
	if len(q.commits) > 0 {
		var err error
		if maker, _, err = q.maker(q.commits[0]); err != nil {
			return nil, err
		}
		until = q.commits[0].Committed
	}
	edits, err := q.editsBefore(until.Add(clockSlack))
	if err != nil {
		return nil, err
	}
	// A later edit may only repeat the line, so the first that holds it counts.
	writing := slices.IndexFunc(edits, q.isWrittenBy)
	byMaker := slices.DeleteFunc(slices.Clone(edits), func(e event.Event) bool { return e.Session != maker.Session })
	switch {
	case writing >= 0 && edits[writing].Session == maker.Session:
		return []trail{{evidence: "Written and committed in", anchor: edits[writing]}}, nil
	case writing >= 0 && len(q.text) >= minDistinct:
		return []trail{{evidence: "Written in", anchor: edits[writing]}}, nil
	case len(byMaker) > 0:
		return []trail{{evidence: "Committed in", anchor: q.likeliest(byMaker)}}, nil
	case maker.ID != "":
		return []trail{{evidence: "Committed in", anchor: maker}}, nil
	}
	// An edit that is stored whole and lacks the line did not write it.
	edits = slices.DeleteFunc(edits, func(e event.Event) bool { return !isCutShort(e) && !q.isWrittenBy(e) })
	if len(edits) == 0 {
		return nil, nil
	}
	return []trail{{evidence: "No record shows who wrote the line. Around then the file was edited in", anchor: q.likeliest(edits)}}, nil
}

// editsBefore returns the edits of the file that may have brought the line, oldest first.
func (q *inquiry) editsBefore(until time.Time) ([]event.Event, error) {
	edits, err := store.All[event.Event](q.db, queries.Named("edits"), store.Args{"path": q.pathThen, "until": store.At(until), "limit": maxEdits})
	if len(edits) == 0 {
		return nil, err
	}
	slices.Reverse(edits)
	since := q.pendingSince()
	isSettled := func(e event.Event) bool { return e.Time.Go().Before(since) }
	pending := slices.DeleteFunc(slices.Clone(edits), isSettled)
	if slices.ContainsFunc(pending, q.isWrittenBy) || len(q.text) < minDistinct {
		return pending, nil
	}
	// An older edit counts if it holds the line: branches run side by side, and are squashed late.
	return slices.DeleteFunc(edits, func(e event.Event) bool { return isSettled(e) && !q.isWrittenBy(e) }), nil
}

// pendingSince returns the time before which edits of the file went into earlier commits than the line's.
func (q *inquiry) pendingSince() time.Time {
	since := q.db.Now.Go().Add(-maxPending)
	revision := "HEAD"
	if len(q.commits) > 0 {
		since = q.commits[0].Authored.Add(-maxPending)
		revision = q.commits[0].Hash + "^"
	}
	previous, _ := git.FileLog(q.checkout.Dir, revision, q.pathThen, 1) // There may be none.
	if len(previous) > 0 && previous[0].Authored.After(since) {
		return previous[0].Authored
	}
	return since
}

// isWrittenBy reports whether an edit holds the line, however it was spaced.
func (q *inquiry) isWrittenBy(edit event.Event) bool {
	wanted := strings.Fields(q.text)
	for line := range strings.Lines(edit.Text) {
		if len(wanted) > 0 && slices.Equal(strings.Fields(line), wanted) {
			return true
		}
	}
	return false
}

// isCutShort reports whether an edit may have written more than is stored. Hooks keep about a thousand bytes of one.
func isCutShort(edit event.Event) bool {
	const surelyWhole = 900
	return edit.Text == "" || len(edit.Text) > surelyWhole
}

// likeliest returns the edit that has most in common with the lines around the line, and of equals the latest.
func (q *inquiry) likeliest(edits []event.Event) (best event.Event) {
	topic := q.topic()
	most := -1.0
	for _, e := range edits {
		if shared := topic.shared(termsOf(e.Text), nil); shared >= most {
			best = e
			most = shared
		}
	}
	return best
}

// maker looks near both of a commit's times, which differ after an amend.
func (q *inquiry) maker(c git.Commit) (event.Event, bool, error) {
	commit := event.Event{Kind: event.Commit, Key: c.Hash, Text: c.Message, Time: store.At(c.Authored)}
	maker, found, err := event.Maker(q.db, commit)
	if found || err != nil {
		return maker, found, err
	}
	commit.Time = store.At(c.Committed)
	return event.Maker(q.db, commit)
}

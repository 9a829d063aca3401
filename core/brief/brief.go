// Package brief writes what a new session is told: the handoff and the most important notes, within a budget.
//
// It only needs to read, so it is right under a held lock, in a read-only file, and after a session that was
// killed before its fold was stored. Start at Write; page.go decides what fits.
package brief

import (
	"errors"
	"fmt"
	"math"
	"time"

	"ecc/core/event/failure"
	"ecc/core/event/shown"
	"ecc/core/handoff"
	"ecc/core/note"
	"ecc/core/store"
	"ecc/core/store/option"
)

const (
	// hotFor is how long after its last activity work is taken to be still going on.
	hotFor = 30 * time.Minute
	// The full brief grows past the hot budget to hold a whole handoff and some notes, up to maxFull bytes.
	roomForNotes, maxFull = 3000, 40_000
)

// Options are those of ecc_brief.
type Options struct {
	// Session is the one being briefed. It need not be known.
	Session string `json:"session"`
	// Budget is the most characters. Without it the settings decide.
	Budget *int       `json:"budget"`
	Now    store.Time `json:"now"`
	Detail string     `json:"detail"` // auto, headline or full
	Root   string     `json:"root"`
	Reader string     `json:"reader"` // assistant or person
}

// Write returns the brief, which is "" if there is nothing to tell or the budget holds nothing.
func Write(db *store.DB, o Options) (string, error) {
	if err := o.validate(); err != nil {
		return "", err
	}
	if o.Now != 0 {
		db.Now = o.Now
	}
	r, err := handoff.NewReader(db)
	if err != nil {
		return "", err
	}
	p := &page{now: db.Now}
	p.addFailures(db)
	h, hot, err := p.addWork(r, handoff.Worktree(db, o.Root), o)
	if err != nil {
		return "", err
	}
	if o.Detail == "full" {
		if err := p.addMostEdited(db); err != nil {
			return "", err
		}
	}
	limit := o.limit(db, hot, p.size())
	if err := p.addNotes(db, note.Reader{Root: o.Root, Person: o.Reader == "person"}, limit, h, hot); err != nil {
		return "", err
	}
	text, ids := p.render(limit)
	keep(db, r, o.Session, text, ids)
	return text, nil
}

func (o Options) validate() error {
	err := errors.Join(option.OneOf("detail", o.Detail, "auto", "headline", "full"), option.OneOf("reader", o.Reader, "assistant", "person"))
	if err == nil && o.Budget != nil && *o.Budget < 0 {
		err = fmt.Errorf("budget must be 0 or more characters, not %d", *o.Budget)
	}
	return err
}

// limit also caps a cold brief in bytes, since hosts cut by size whatever the script.
func (o Options) limit(db *store.DB, hot bool, work size) size {
	cfg := db.Config()
	switch {
	case o.Budget != nil:
		return size{*o.Budget, math.MaxInt}
	case o.Detail == "full":
		return size{math.MaxInt, max(cfg.HotBudget, min(work.bytes+roomForNotes, maxFull))}
	case hot:
		return size{math.MaxInt, cfg.HotBudget}
	}
	return size{cfg.Budget, max(cfg.HotBudget, cfg.Budget)}
}

// addWork adds the session's own handoff or, if it has done nothing yet, the one it takes over.
func (p *page) addWork(r *handoff.Reader, worktree string, o Options) (h handoff.Handoff, hot bool, err error) {
	var viewer handoff.Session
	var newcomer *string
	if o.Session != "" {
		if viewer, err = r.Session(o.Session); err != nil {
			return h, false, err
		}
		newcomer = &o.Session
	}
	if viewer.Known {
		if worktree = viewer.Worktree; viewer.Active != 0 {
			h, err = r.Handoff(o.Session)
		}
	}
	if err == nil && h.Time == 0 {
		var id string
		var found bool
		if id, found, err = r.Latest(worktree, newcomer); found {
			h, err = r.Handoff(id)
		}
	}
	if err != nil || h.Time == 0 {
		return h, false, err
	}
	author, err := r.Session(h.Session)
	if err != nil {
		return h, false, err
	}
	hot = o.Detail == "full" || o.Detail != "headline" && p.now.Sub(max(author.Active, author.Emptied, viewer.Emptied)) <= hotFor
	if !hot {
		p.addHeadline(h)
		return h, false, nil
	}
	p.addHandoff(h, newcomer != nil && h.Session == o.Session)
	others, err := r.Alongside(h, worktree)
	p.addAlongside(others)
	return h, true, err
}

func (p *page) addFailures(db *store.DB) {
	failures, _ := failure.Recent(db) // a log that cannot be read must not cost the brief
	if len(failures) > 0 {
		last := failures[len(failures)-1]
		p.add(record{rank: vital, text: fmt.Sprintf("Warning: ecc's captures have been failing, so this may be incomplete (%d in the last week, the latest %s: %s). Run `ecc doctor`.",
			len(failures), p.age(last.Time), line(last.Message, 120))})
	}
}

// keep stores the folds that the brief needed, and what the session was told, in one write. It is only
// bookkeeping: without it the next call does the same work again.
func keep(db *store.DB, r *handoff.Reader, session, text string, ids []string) {
	if ready, _ := db.Ready(); !ready || !r.Unsaved() && (session == "" || text == "") {
		return
	}
	_ = db.Write(func() error {
		shown.Record(db, session, text, ids)
		return r.Save()
	})
}

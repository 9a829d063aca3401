// Package brief writes what a new session is told, within a budget: what is known for sure about the work, quotes
// from its conversation, and the most important notes.
//
// It only needs to read, so it is right under a held lock, in a read-only file, and after a session that was
// killed before its fold was stored. Start at Write; head.go words the work, and page.go decides what fits.
package brief

import (
	"cmp"
	"errors"
	"fmt"

	"ecc/core/event"
	"ecc/core/event/failure"
	"ecc/core/event/shown"
	"ecc/core/handoff"
	"ecc/core/note"
	"ecc/core/store"
	"ecc/core/store/option"
)

// fullBytes is room for a long head beside as many quotes as a hot brief has. No host cuts it, since it is asked for.
const fullBytes = 12_000

// handoffItem stands for the whole handoff among the things that a session has been shown.
const handoffItem = "handoff"

// Options are those of ecc_brief.
type Options struct {
	// Session is the one being briefed. It need not be known.
	Session string `json:"session"`
	// Budget is the most characters. Without it the settings decide.
	Budget *int       `json:"budget"`
	Now    store.Time `json:"now"`
	Detail string     `json:"detail"` // auto, headline, full or subagent
	Root   string     `json:"root"`
	Reader string     `json:"reader"` // assistant or person
	// Branch is the session's, in place of the one that is checked out.
	Branch string `json:"branch"`
	// Prompt asks only for the earlier work that this prompt takes up, if the session has not been told it.
	Prompt string `json:"prompt"`
	// From is the session whose work to tell, whole and however old, in place of the latest.
	From string `json:"from"`
	// Loaded is the text that the assistant has by itself. The notes that it says are left out.
	Loaded string `json:"loaded"`
	User   string `json:"user"`
}

// A writer makes one brief.
type writer struct {
	Options
	db      *store.DB
	reader  *handoff.Reader
	viewer  handoff.Viewer
	session handoff.Session // the one being briefed
	page    page
}

// Write returns the brief, which is "" if there is nothing to tell or the budget holds nothing.
func Write(db *store.DB, o Options) (string, error) {
	if err := o.validate(); err != nil {
		return "", err
	}
	if o.Now != 0 {
		db.Now = o.Now
	}
	if err := o.scope(db); err != nil {
		return "", err
	}
	w, err := newWriter(db, o)
	if err != nil {
		return "", err
	}
	switch {
	case o.Detail == "subagent":
		err = w.addForSubagent()
	case o.Prompt != "":
		err = w.addTakenUp()
	default:
		err = w.addAll()
	}
	if err != nil {
		return "", err
	}
	text, items := w.page.render()
	w.keep(text, items)
	return text, nil
}

// scope limits the call to one user, whose session From must be too.
func (o Options) scope(db *store.DB) error {
	if err := event.Scope(db, o.User, o.Session); err != nil || o.From == "" {
		return err
	}
	owner, err := event.UserOf(db, "", o.From)
	if err == nil && db.User != nil && owner != *db.User {
		err = fmt.Errorf("session %.80q is not this user's", o.From)
	}
	return cmp.Or(err, event.RequireSession(db, o.From))
}

func (o Options) validate() error {
	err := errors.Join(option.OneOf("detail", o.Detail, "auto", "headline", "full", "subagent"), option.OneOf("reader", o.Reader, "assistant", "person"))
	if err == nil && o.Budget != nil && *o.Budget < 0 {
		err = fmt.Errorf("budget must be 0 or more characters, not %d", *o.Budget)
	}
	return err
}

func newWriter(db *store.DB, o Options) (*writer, error) {
	reader, err := handoff.NewReader(db)
	if err != nil {
		return nil, err
	}
	w := &writer{Options: o, db: db, reader: reader, viewer: handoff.ViewerAt(db, o.Root), page: page{now: db.Now}}
	if o.Branch != "" {
		w.viewer.Branch = o.Branch
	}
	if o.Session != "" {
		w.viewer.Session = &w.Session
		w.session, err = reader.Session(o.Session)
	}
	if w.session.Known {
		w.viewer.Worktree = w.session.Worktree
	}
	return w, err
}

func (w *writer) addAll() error {
	w.addFailures()
	work, err := w.work()
	if err != nil {
		return err
	}
	hot, err := w.isHot(work)
	if err != nil {
		return err
	}
	isOwn := w.Session != "" && work.Session == w.Session
	w.page.limit = w.limit(hot)
	switch {
	case hot:
		w.page.addWork(work, isOwn, w.Detail == "full")
		// A session that the host has opened again still has its conversation.
		if !isOwn || !w.session.Resumed || w.Detail == "full" {
			w.page.quote(work)
		}
	case work.Time != 0:
		w.page.addHeadline(work)
	}
	others, err := w.reader.Others(w.viewer, work)
	if err != nil {
		return err
	}
	w.page.addOthers(others)
	if w.Detail == "full" {
		if err := w.page.addMostEdited(w.db); err != nil {
			return err
		}
	}
	return w.page.addNotes(w.db, note.Reader{Root: w.Root, Person: w.Reader == "person"}, work, isOwn, w.Loaded)
}

// work returns the session's own work or, if it has done none yet, what it takes over. Its Time is 0 if there is none.
func (w *writer) work() (handoff.Work, error) {
	if w.From != "" {
		return w.reader.Work(w.From)
	}
	if w.session.Active != 0 {
		if own, err := w.reader.Work(w.Session); err != nil || own.Time != 0 {
			return own, err
		}
	}
	id, found, err := w.reader.Latest(w.viewer)
	if !found {
		return handoff.Work{}, err
	}
	return w.reader.Work(id)
}

// isHot reports whether the work is told whole.
func (w *writer) isHot(work handoff.Work) (bool, error) {
	if work.Time == 0 || w.Detail == "headline" {
		return false, nil
	}
	author, err := w.reader.Session(work.Session)
	idle := w.db.Now.Sub(max(author.Active, author.Emptied, w.session.Emptied))
	return w.Detail == "full" || w.From != "" || idle <= handoff.HotFor, err
}

func (w *writer) limit(hot bool) limit {
	cfg := w.db.Config()
	switch {
	case w.Budget != nil:
		return characters(*w.Budget)
	case w.Detail == "full":
		return bytes(max(cfg.HotBudget, fullBytes))
	case hot:
		return bytes(cfg.HotBudget)
	}
	// Hosts cut by size whatever the script, so a cold brief is capped in bytes too.
	return both(cfg.Budget, max(cfg.HotBudget, cfg.Budget))
}

func (w *writer) addFailures() {
	failures, _ := failure.Recent(w.db) // a log that cannot be read must not cost the brief
	if len(failures) > 0 {
		last := failures[len(failures)-1]
		w.page.add(record{rank: vital, text: fmt.Sprintf("Warning: ecc's captures have been failing, so this may be incomplete (%d in the last week, the latest %s: %s). Run `ecc doctor`.",
			len(failures), w.page.age(last.Time), line(last.Message, 120))})
	}
}

// keep stores the folds that the brief needed, and what the session was told, in one write. It is only
// bookkeeping: without it the next call does the same work again.
func (w *writer) keep(text string, items []string) {
	wasTold := w.Session != "" && text != "" && w.Detail != "subagent" // A subagent has a context of its own.
	if ready, _ := w.db.Ready(); !ready || !wasTold && !w.reader.Unsaved() {
		return
	}
	_ = w.db.Write(func() error {
		if wasTold {
			shown.Record(w.db, w.Session, text, items)
		}
		return w.reader.Save()
	})
}

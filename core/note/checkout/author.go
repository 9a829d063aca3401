package checkout

import (
	"path"
	"path/filepath"
	"slices"
	"time"

	"ecc/core/event"
	"ecc/core/note"
	"ecc/core/note/coderef"
	"ecc/core/store"
)

const (
	longestCall = store.Time(time.Hour / time.Millisecond)
	maxCalls    = 500 // After a file's change, among which the one that made it is looked for.
)

// A call is an assistant's edit, command or other use of a tool. Its time is when it ended.
type call struct {
	Seq int64
	note.Actor
	Kind, Worktree, Path, Text string
	Time                       store.Time
}

// Notice reads the note files if one of the events, which a hook has just reported, could have changed them.
func Notice(db *store.DB, root string, events []event.Event) error {
	var calls []call
	for _, e := range events {
		c := call{Seq: e.Seq, Actor: note.Actor{Assistant: e.Assistant, Session: e.Session}, Kind: e.Kind, Worktree: e.Worktree, Path: e.Path, Text: e.Text, Time: e.Time}
		failedEdit := e.Kind == event.Edit && e.Exit != nil && *e.Exit != 0
		if !failedEdit && reachOf(c).isNearNotes() {
			calls = append(calls, c)
		}
	}
	if len(calls) == 0 {
		return nil
	}
	here, err := Of(db, root)
	for _, c := range []*Checkout{here, Personal(db)} {
		if c != nil && err == nil {
			c.justEnded = calls
			err = c.sync(newReport(), Brief)
		}
	}
	return err
}

// authors tells which note files an assistant changed: those that changed while it made a call that reaches them.
type authors struct {
	*Checkout
	unapproved map[string]note.Actor
	calls      map[store.Time][]call // By the second of the change.
	reaches    map[int64]reach       // By the call's seq.
	starts     map[int64]start
	brought    map[store.Time]coderef.Blobs
}

// A start bounds when a call began, which hooks do not say. It is zero if the session had no earlier event.
type start struct {
	Previous store.Time // Of the event before it. A parallel call may have begun earlier still.
	Turn     store.Time
}

func (c *Checkout) loadAuthors() (*authors, error) {
	a := &authors{
		Checkout: c, unapproved: map[string]note.Actor{}, calls: map[store.Time][]call{},
		reaches: map[int64]reach{}, starts: map[int64]start{}, brought: map[store.Time]coderef.Blobs{},
	}
	type row struct {
		Hash string
		note.Actor
	}
	return a, store.Each(c.db, queries.Named("unapproved"), nil, func(r row) error {
		a.unapproved[r.Hash] = r.Actor
		return nil
	})
}

// of returns the assistant that wrote f, or nil. An edit on top of an unapproved one is
// unapproved too, or a formatter's run would pass for a person's approval.
func (a *authors) of(f, old file) (*note.Actor, error) {
	if author, err := a.changed(f.Path); author != nil || err != nil {
		return author, err
	}
	for _, hash := range []string{f.Hash, old.Hash} {
		if author, found := a.unapproved[hash]; found {
			return &author, nil
		}
	}
	return nil, nil
}

// changed returns the assistant that made the last change to a file, or deleted it, or nil.
func (a *authors) changed(name string) (*note.Actor, error) {
	at := store.At(a.folder.Changed(name))
	return a.find(name, at, func(c call, g grade, began start) bool {
		switch {
		case c.Kind == event.Edit && a.hasJustEnded(c):
			return true
		case g == named:
			return began.Turn <= at
		}
		return began.Previous <= at
	})
}

// find returns who made a call that reaches a file, ended after at, and had begun by then.
func (a *authors) find(name string, at store.Time, hadBegun func(call, grade, start) bool) (*note.Actor, error) {
	calls, err := a.callsAfter(at)
	if err != nil {
		return nil, err
	}
	for _, c := range calls {
		// For a call that has just ended no clock is needed, and the file system's may differ from the host's.
		if c.Time < at && !a.hasJustEnded(c) {
			continue
		}
		g := a.grade(c, name)
		if g == unreached {
			continue
		}
		began, err := a.start(c)
		if err != nil {
			return nil, err
		}
		if hadBegun(c, g, began) && (c.Kind != event.Command || !a.isFromGit(name, began.Previous)) {
			return &c.Actor, nil
		}
	}
	return nil, nil
}

func (a *authors) hasJustEnded(c call) bool {
	return slices.ContainsFunc(a.justEnded, func(other call) bool { return other.Seq == c.Seq })
}

func (a *authors) callsAfter(at store.Time) ([]call, error) {
	second := at - at%1000
	if calls, known := a.calls[second]; known {
		return calls, nil
	}
	calls, err := store.All[call](a.db, queries.Named("calls"), store.Args{"from": second, "to": second + longestCall, "limit": maxCalls})
	a.calls[second] = slices.DeleteFunc(slices.Concat(a.justEnded, calls), func(c call) bool {
		if _, known := a.reaches[c.Seq]; !known {
			a.reaches[c.Seq] = reachOf(c)
		}
		return !a.reaches[c.Seq].isNearNotes()
	})
	return a.calls[second], err
}

// grade counts a call's sweep only in the worktree where it ran.
func (a *authors) grade(c call, name string) grade {
	g := a.reaches[c.Seq].grade(filepath.ToSlash(a.Dir()), path.Join(a.folder.Dir, name))
	if g == swept && (c.Worktree != a.name || c.Kind != event.Command) {
		return unreached
	}
	return g
}

func (a *authors) start(c call) (start, error) {
	if began, known := a.starts[c.Seq]; known {
		return began, nil
	}
	began, _, err := store.One[start](a.db, queries.Named("start"), store.Args{"session": c.Session, "seq": c.Seq, "time": c.Time})
	a.starts[c.Seq] = began
	return began, err
}

// isFromGit reports whether a file is as a pull, a merge or a switch of branch has left it since then.
func (a *authors) isFromGit(name string, since store.Time) bool {
	if a.personal() {
		return false
	}
	if _, known := a.brought[since]; !known {
		a.brought[since] = coderef.Brought(a.Dir(), a.folder.Dir, since.Go())
	}
	data, _ := a.folder.Read(name) // Without a file there is no data, as after its deletion.
	return a.brought[since].Has(a.show(name), data)
}

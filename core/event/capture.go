package event

import (
	"errors"
	"slices"

	"ecc/core/event/forgotten"
	"ecc/core/event/shown"
	"ecc/core/index/graph"
	"ecc/core/index/lexical"
	"ecc/core/store"
)

// Capture stores events in one transaction. It returns the id of each, or nil for one that a rule
// dropped or a person had erased, and the events that it added. One that is already stored keeps
// its first form. One bad event is an error, and nothing is stored.
//
// If every event is deferred and the write fails, they are spooled for a later
// call to store. That counts as success only when the cause was the lock.
func Capture(db *store.DB, inputs []Input, settle Settle) (ids []*string, added []Event, err error) {
	if err := validateAll(inputs); err != nil {
		return nil, nil, err
	}
	events, ids, err := cleanAll(db, inputs)
	if err != nil {
		return nil, nil, err
	}
	waiting := readSpool(db)
	var erased map[string]bool
	err = db.Write(func() (err error) {
		if _, _, err = insertAll(db, waiting.events, settle); err == nil {
			added, erased, err = insertAll(db, events, settle)
		}
		return err
	})
	if err == nil {
		waiting.remove(db)
		for i, id := range ids {
			if id != nil && erased[*id] {
				ids[i] = nil
			}
		}
		return ids, added, nil
	}
	deferred := !slices.ContainsFunc(inputs, func(in Input) bool { return !bool(in.Defer) })
	if !deferred || len(inputs) == 0 || db.Project() == nil || db.Alone() != nil {
		return nil, nil, err
	}
	if spoolErr := writeSpool(db, events); spoolErr != nil || !store.IsBusy(err) {
		return nil, nil, errors.Join(err, spoolErr)
	}
	return ids, nil, nil
}

func cleanAll(db *store.DB, inputs []Input) (events []Event, ids []*string, err error) {
	places := map[string]place{}
	ids = make([]*string, len(inputs))
	for i, in := range inputs {
		if _, err := UserOf(db, in.User, ""); err != nil { // Before it could be spooled.
			return nil, nil, err
		}
		at, ok := places[in.Root]
		if !ok {
			if at, err = locate(db.Project(), in.Root); err != nil {
				return nil, nil, err
			}
			places[in.Root] = at
		}
		if e, keep := at.clean(in, db.Now); keep {
			events = append(events, e)
			if e.Kind != Rewind {
				ids[i] = &e.ID
			}
		}
		if i%256 == 255 {
			if err := db.Interrupted(); err != nil {
				return nil, nil, err
			}
		}
	}
	return events, ids, nil
}

// insertAll stores the events that are new, and returns them, and the ids of those that a person had erased.
func insertAll(db *store.DB, events []Event, settle Settle) (added []Event, erased map[string]bool, err error) {
	if len(events) == 0 {
		return nil, nil, nil
	}
	seq, _, err := store.One[int64](db, queries.Named("last-seq"), nil)
	if err != nil {
		return nil, nil, err
	}
	if seq == 0 {
		if err := recordFirstIgnore(db); err != nil {
			return nil, nil, err
		}
	}
	if err := assignUsers(db, events); err != nil {
		return nil, nil, err
	}
	anyErased, err := forgotten.Any(db)
	if err != nil {
		return nil, nil, err
	}
	erased = map[string]bool{}
	for _, e := range events {
		known, _, err := store.One[struct{ Stored, Forgotten bool }](db, queries.Named("known"), store.Args{"id": e.ID})
		if err == nil && anyErased && !known.Stored && !known.Forgotten {
			known.Forgotten, err = e.wasErased(db)
		}
		switch {
		case err != nil:
			return nil, nil, err
		case known.Forgotten:
			erased[e.ID] = true
		case e.Kind == Rewind:
			if err := rewind(db, e, settle); err != nil {
				return nil, nil, err
			}
		case !known.Stored:
			seq++
			e.Seq = seq
			if err := insert(db, e); err != nil {
				return nil, nil, err
			}
			added = append(added, e)
		}
	}
	return added, erased, nil
}

func insert(db *store.DB, e Event) error {
	if err := db.Exec(queries.Named("insert"), e.columns(db.Now)); err != nil {
		return err
	}
	if e.isNewWindow() {
		if err := shown.Reset(db, e.Session); err != nil {
			return err
		}
	}
	return derive(db, e, db.Now)
}

// derive adds a stored event to its session's row, the graph and the search index.
func derive(db *store.DB, e Event, arrived store.Time) error {
	touch := "touch-session"
	if e.Kind == Commit {
		touch = "count-commit"
	}
	if err := db.Exec(queries.Named(touch), e.columns(arrived)); err != nil {
		return err
	}
	if err := link(db, e); err != nil || e.Content() == "" {
		return err
	}
	return lexical.Add(db, e.Record())
}

// link adds the event's edges to the graph.
func link(db *store.DB, e Event) error {
	switch {
	case e.Kind == Commit:
		return linkCommit(db, e)
	case e.mayCommit():
		return linkMade(db, e)
	}
	return linkFile(db, e)
}

func (e Event) isNewWindow() bool {
	isFreshStart := e.Kind == Start && (e.Text == "compact" || e.Text == "clear")
	return e.Kind == Compact || isFreshStart
}

func (e Event) columns(arrived store.Time) store.Args {
	return store.Args{
		"seq": e.Seq, "id": e.ID, "kind": e.Kind, "session": e.Session, "assistant": e.Assistant, "worktree": e.Worktree,
		"time": e.Time, "key": e.Key, "path": e.Path, "exit": e.Exit, "item": e.Item, "status": e.Status,
		"text": e.Text, "output": e.Output, "branch": e.Branch, "dir": e.Dir, "mode": e.Mode,
		"now": arrived, "is_moment": e.IsMoment(), "is_new_window": e.isNewWindow(),
	}
}

// linkFile records which session changed or read which file. An event without a session stands for itself.
func linkFile(db *store.DB, e Event) error {
	edge := map[string]string{"edit": "changed", "read": "read"}[e.Kind]
	if edge == "" || e.Path == "" || e.Exit != nil && *e.Exit != 0 {
		return nil
	}
	source := graph.Session(e.Session)
	if e.Session == "" {
		source = e.ID
	}
	return graph.Link(db, source, edge, graph.File(e.Path), e.Time)
}

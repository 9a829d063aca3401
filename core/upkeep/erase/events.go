// Package erase deletes for good: Forget what a person names, and Prune what is old.
package erase

import (
	_ "embed"
	"errors"
	"maps"
	"slices"

	"ecc/core/event"
	"ecc/core/event/shown"
	"ecc/core/index/graph"
	"ecc/core/index/lexical"
	"ecc/core/index/vector"
	"ecc/core/note/working"
	"ecc/core/store"
)

//go:embed erase.sql
var queries store.Queries

// batch events are in memory at a time.
const batch = 500

// removeEvents deletes events with their index entries, vectors and edges. It
// returns the sessions that lost events, and those of them that are now gone.
func removeEvents(db *store.DB, seqs []int64) (touched, gone []string, err error) {
	if err := db.Exec(queries.Named("keep-last-seq"), nil); err != nil {
		return nil, nil, err
	}
	raised, err := store.All[string](db, queries.Named("raised-errors"), store.Args{"seqs": seqs})
	if err != nil {
		return nil, nil, err
	}
	sessions := map[string]bool{}
	for part := range slices.Chunk(seqs, batch) {
		events, err := event.Load(db, part)
		if err != nil {
			return nil, nil, err
		}
		for _, e := range events {
			sessions[e.Session] = true
			if err := unindex(db, e); err != nil {
				return nil, nil, err
			}
		}
		if err := vector.Remove(db, part); err != nil {
			return nil, nil, err
		}
		if err := db.Exec(queries.Named("delete-events"), store.Args{"seqs": part}); err != nil {
			return nil, nil, err
		}
	}
	touched = slices.Sorted(maps.Keys(sessions))
	if gone, err = recount(db, touched); err != nil {
		return nil, nil, err
	}
	// An error's label quotes the output that raised it.
	unfounded, err := store.All[string](db, queries.Named("unfounded-errors"), store.Args{"errors": raised})
	if err != nil {
		return nil, nil, err
	}
	return touched, gone, errors.Join(graph.Remove(db, unfounded...), working.Remove(db))
}

func unindex(db *store.DB, e event.Event) error {
	if err := graph.Remove(db, e.ID); err != nil || e.Content() == "" {
		return err
	}
	return lexical.Remove(db, e.Record())
}

// recount brings the sessions' rows and edges in line with the events that are left.
func recount(db *store.DB, sessions []string) (gone []string, err error) {
	for _, session := range sessions {
		args := store.Args{"session": session, "node": graph.Session(session)}
		for _, name := range []string{"recount-session", "unlink-files"} {
			if err := db.Exec(queries.Named(name), args); err != nil {
				return nil, err
			}
		}
		_, isGone, err := store.One[string](db, queries.Named("delete-empty-session"), args)
		if err != nil {
			return nil, err
		}
		if !isGone {
			continue
		}
		gone = append(gone, session)
		if err := graph.Remove(db, graph.Session(session)); err != nil {
			return nil, err
		}
		if err := errors.Join(shown.Reset(db, session), db.Exec(queries.Named("delete-cursor"), args)); err != nil {
			return nil, err
		}
	}
	return gone, nil
}

package note

import (
	"slices"

	"ecc/core/index/graph"
	"ecc/core/index/lexical"
	"ecc/core/store"
)

// ChangedSince returns up to limit of the notes that were approved at some point and have changed after a time, latest first.
func ChangedSince(db *store.DB, r Reader, since store.Time, limit int) ([]Note, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	return v.notes(queries.Named("changed-since"), store.Args{"since": since, "limit": limit})
}

// ForWork returns up to limit live notes that refer to one of the files, and as many that are closest to the task's words.
func ForWork(db *store.DB, r Reader, task string, files []string, limit int) ([]Note, error) {
	v, err := r.open(db)
	if err != nil || !v.ready {
		return nil, err
	}
	var targets []string
	for _, file := range files {
		targets = append(targets, graph.File(file))
	}
	onFiles, err := v.notes(queries.Named("sources"), store.Args{"targets": targets, "edge": About, "type": "", "limit": limit})
	if err != nil {
		return nil, err
	}
	seqs, err := lexical.Notes(db, task, limit)
	if err != nil {
		return nil, err
	}
	onTask, err := v.bySeq(seqs)
	return slices.DeleteFunc(append(onFiles, onTask...), func(n Note) bool { return !n.Live() || n.IsGuess() }), err
}

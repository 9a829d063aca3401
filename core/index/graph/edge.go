// Package graph stores the edges between notes, events, files, sessions and errors.
package graph

import (
	_ "embed"

	"ecc/core/store"
)

//go:embed edge.sql
var queries store.Queries

// File returns the node of a path relative to the project.
func File(path string) string { return "file:" + path }

// Session returns a session's node.
func Session(id string) string { return "session:" + id }

// Error returns the node of an error's signature.
func Error(signature string) string { return "error:" + signature }

// Link adds an edge, or moves its time forward. Call it inside Write.
func Link(db *store.DB, source, edge, target string, at store.Time) error {
	return db.Exec(queries.Named("link"), store.Args{"source": source, "edge": edge, "target": target, "time": at})
}

// Unlink removes an edge if it is there. Call it inside Write.
func Unlink(db *store.DB, source, edge, target string) error {
	return db.Exec(queries.Named("unlink"), store.Args{"source": source, "edge": edge, "target": target})
}

// Name gives a type and a label to a node whose id does not tell them. Call it inside Write.
func Name(db *store.DB, id, kind, label string) error {
	return db.Exec(queries.Named("name"), store.Args{"id": id, "type": kind, "label": label})
}

// Remove takes nodes out of the graph, with their edges and labels. Call it inside Write.
func Remove(db *store.DB, ids ...string) error {
	for _, name := range []string{"remove-outgoing", "remove-incoming", "remove-names"} {
		if err := db.Exec(queries.Named(name), store.Args{"ids": ids}); err != nil {
			return err
		}
	}
	return nil
}

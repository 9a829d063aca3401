package note

import (
	"errors"
	"slices"
	"strings"

	"ecc/core/index/graph"
	"ecc/core/index/lexical"
	"ecc/core/index/vector"
	"ecc/core/store"
)

// Stored returns a note's row as it is, whoever may see it, and whether there is one.
func Stored(db *store.DB, id string) (Note, bool, error) {
	return store.One[Note](db, queries.Named("stored"), store.Args{"id": id})
}

// Put stores a clean note as its next revision, keeps the search index and the graph in step,
// and returns it as stored. It applies no rule and journals nothing. Call it inside Write.
func Put(db *store.DB, n Note) (Note, error) {
	old, found, err := Stored(db, n.ID)
	if err == nil && !found {
		old.Seq, _, err = store.One[int64](db, queries.Named("next-seq"), nil)
	}
	if err != nil {
		return n, err
	}
	n.Seq, n.Revision = old.Seq, max(old.Revision+1, n.Revision)
	n.Stale, n.Moved = nil, nil
	n.Reviewed = n.Status == Approved || n.Reviewed && (n.Status == Superseded || n.Status == Retired)
	if err := db.Exec(queries.Named("put"), store.Args{
		"seq": n.Seq, "id": n.ID, "type": n.Type, "summary": n.Summary, "detail": n.Detail, "tags": n.Tags, "refs": n.Refs,
		"links": n.Links, "status": n.Status, "reason": n.Reason, "archive_reason": n.ArchiveReason, "assistant": n.Assistant,
		"session": n.Session, "events": n.Events, "time": n.Time, "personal": n.Personal, "revision": n.Revision,
		"reviewed": n.Reviewed, "filed": n.Filed, "section": n.Section(), "approved_by": n.ApprovedBy, "user": n.User,
	}); err != nil {
		return n, err
	}
	if old.Text() != n.Text() {
		if found {
			err = unindex(db, old)
		}
		if err := errors.Join(err, lexical.Add(db, n.record())); err != nil {
			return n, err
		}
	}
	return n, relink(db, old, n)
}

// Erase removes every row that holds a note's text. Its files, and the terms that stay in the
// search index until lexical.Purge, are left to the caller. Call it inside Write.
func Erase(db *store.DB, n Note) error {
	next, _, err := store.One[int64](db, queries.Named("next-seq"), nil)
	if err != nil {
		return err
	}
	for statement := range strings.Lines(strings.TrimSpace(queries.Named("erase"))) {
		if err := db.Exec(statement, store.Args{"id": n.ID}); err != nil {
			return err
		}
	}
	return errors.Join(db.SetMeta("last_note", next-1), unindex(db, n), graph.Remove(db, n.ID))
}

// Rederive adds every note to the graph and to a search index that was cleared, and counts them. Call it inside Write.
func Rederive(db *store.DB) (int, error) {
	ids, err := store.All[string](db, queries.Named("all-ids"), nil)
	if err != nil {
		return 0, err
	}
	for _, id := range ids {
		n, _, err := Stored(db, id)
		if err != nil {
			return 0, err
		}
		if err := lexical.Add(db, n.record()); err != nil {
			return 0, err
		}
		for _, link := range n.graphLinks() {
			if err := graph.Link(db, n.ID, link.Edge, link.To, n.Time); err != nil {
				return 0, err
			}
		}
	}
	return len(ids), nil
}

// record is n as the index of words holds it.
func (n Note) record() lexical.Record { return lexical.Record{Doc: -n.Seq, Text: n.Text()} }

func unindex(db *store.DB, n Note) error {
	return errors.Join(lexical.Remove(db, n.record()), vector.Remove(db, []int64{-n.Seq}))
}

// graphLinks returns the note's edges: to other notes, and to its files, session and events.
func (n Note) graphLinks() []Link {
	if n.Status == Rejected {
		return nil
	}
	links := slices.Clone(n.Links)
	for _, ref := range n.Refs {
		if !strings.Contains(ref.Path, "://") {
			links = append(links, Link{About, graph.File(ref.File())})
		}
	}
	for _, id := range n.Events {
		links = append(links, Link{RestsOn, id})
	}
	if n.Session != "" {
		links = append(links, Link{"noted-in", graph.Session(n.Session)})
	}
	return links
}

func relink(db *store.DB, old, n Note) error {
	before, after := old.graphLinks(), n.graphLinks()
	for _, link := range before {
		if !slices.Contains(after, link) {
			if err := graph.Unlink(db, n.ID, link.Edge, link.To); err != nil {
				return err
			}
		}
	}
	for _, link := range after {
		if !slices.Contains(before, link) {
			if err := graph.Link(db, n.ID, link.Edge, link.To, db.Now); err != nil {
				return err
			}
		}
	}
	return nil
}

package walk

import (
	"cmp"
	"strings"

	"ecc/core/event"
	"ecc/core/index/graph"
	"ecc/core/note"
	"ecc/core/recall/session"
	"ecc/core/store"
	"ecc/internal/project"
	"ecc/internal/text"
)

const (
	maxLabel = 200
	// maxStarts is how many nodes a label that fits several may start from.
	maxStarts = 5
)

// describe returns a node's type and label, and whether it exists for this reader.
func (w walker) describe(id string) (Node, bool, error) {
	if kind, name, _ := strings.Cut(id, ":"); kind == "file" || kind == "session" {
		return Node{ID: id, Type: kind, Label: name}, true, nil
	}
	if n, found, err := store.One[Node](w.db, queries.Named("named"), store.Args{"id": id}); found || err != nil {
		return n, found, err
	}
	if e, found, err := event.Get(w.db, id); found || err != nil {
		label := cmp.Or(e.Path, e.Text)
		if e.Kind == event.Commit {
			label = e.Key[:min(len(e.Key), event.ShortHash)] + " " + e.Subject()
		}
		return Node{ID: id, Type: e.Kind, Label: text.Line(label, maxLabel), Time: e.Time}, found, err
	}
	notes, err := note.Find(w.db, w.reader, id)
	if len(notes) == 0 {
		return Node{}, false, err
	}
	n := notes[0]
	return Node{ID: id, Type: n.Type, Label: n.Summary, Status: n.Status, Stale: n.Stale}, true, nil
}

// nameSessions gives each session its headline and its time.
func (w walker) nameSessions(nodes []Node) error {
	for i, n := range nodes {
		if n.Type != "session" {
			continue
		}
		s, err := session.Describe(w.db, n.Label)
		if err != nil {
			return err
		}
		nodes[i].Headline = s.Headline
		nodes[i].Time = s.Active
	}
	return nil
}

// starts returns the nodes that start names: by id or path if it is one, or
// else by label. One that names nothing gives no rows.
func (w walker) starts(start string) ([]Node, error) {
	checkout := project.Checkout{}
	if p := w.db.Project(); p != nil {
		var err error
		if checkout, err = p.Checkout(w.Root); err != nil {
			return nil, err
		}
	}
	args := store.Args{"start": start, "file": graph.File(checkout.Relative(start)), "session": graph.Session(start)}
	found := []Node{}
	for _, way := range []string{"by-id", "by-whole-label", "by-part-of-label"} {
		ids, err := store.All[string](w.db, queries.Named(way), args)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			n, visible, err := w.describe(id)
			if err != nil {
				return nil, err
			}
			if visible && len(found) < maxStarts {
				found = append(found, n)
			}
		}
		if len(found) > 0 || strings.TrimSpace(start) == "" {
			break
		}
	}
	return found, nil
}

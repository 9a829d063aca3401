// Package walk explores the graph breadth first, as a reader may see it.
package walk

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"ecc/core/handoff"
	"ecc/core/note"
	"ecc/core/store"
	"ecc/core/store/option"
)

//go:embed walk.sql
var queries store.Queries

const (
	// UsualDepth reaches from a file to its sessions and on to their errors and notes.
	UsualDepth = 2
	maxDepth   = 32
	usualRows  = 200
	maxRows    = 2000
	// hubShare of the rows is the most that one node may add, so that a file
	// which every session touched does not crowd out the rest.
	hubShare = 4
)

// EventEdges are the edges that ecc draws itself, from events and references.
var EventEdges = []string{"changed", "committed", "read", "hit", "raised", "resolved", "cleared", "fixed-in", "noted-in", note.RestsOn}

// Options are those of ecc_graph_bfs.
type Options struct {
	Edges     option.List `json:"edges"`
	Direction string      `json:"direction"`
	K         *int        `json:"k"`
	Root      string      `json:"root"`
	Reader    string      `json:"reader"`
}

// A Node is one row of a walk.
type Node struct {
	ID     string  `json:"id"`
	Type   string  `json:"type"`
	Label  string  `json:"label"`
	Depth  int     `json:"depth"`
	Edge   *string `json:"edge"`
	Parent *string `json:"parent"`
	// Direction is "out" if the edge leads from the parent to this node, and "in" if the other way.
	Direction string       `json:"direction,omitempty"`
	Status    string       `json:"status,omitempty"` // a note's
	Stale     []note.Stale `json:"stale,omitempty"`
	// More is true if the node has neighbours that a limit left out.
	More bool `json:"more,omitempty"`
	// Headline is a session's. Time is that of its last work, or an event's.
	Headline string     `json:"headline,omitempty"`
	Time     store.Time `json:"time,omitzero"`
}

type walker struct {
	db     *store.DB
	reader note.Reader
	Options
}

// From returns the nodes within depth edges of start, nearest first, each once.
func From(db *store.DB, start string, depth int, o Options) ([]Node, error) {
	rows := *cmp.Or(o.K, new(usualRows))
	if err := cmp.Or(option.Between("depth", depth, 0, maxDepth), option.Between("k", rows, 1, maxRows), o.check()); err != nil {
		return nil, err
	}
	if ready, err := db.Ready(); !ready {
		return []Node{}, err
	}
	w := walker{db, note.Reader{Root: o.Root, Person: o.Reader == "person"}, o}
	w.catchUp()
	found, err := w.starts(start)
	if err != nil {
		return nil, err
	}
	seen := []string{}
	for _, n := range found {
		seen = append(seen, n.ID)
	}
	for i := 0; i < len(found) && found[i].Depth < depth; i++ {
		room := min(rows-len(found), max(rows/hubShare, 1))
		if depth == 1 {
			room = rows - len(found)
		}
		next, err := w.neighbours(found[i], seen, max(room, 0)+1)
		if err != nil {
			return nil, err
		}
		if len(next) > room {
			next, found[i].More = next[:max(room, 0)], true
		}
		for _, n := range next {
			found, seen = append(found, n), append(seen, n.ID)
		}
	}
	found = found[:min(len(found), rows)]
	return found, w.nameSessions(found)
}

// check also puts each edge's name in place of its alias.
func (o Options) check() error {
	for i, name := range o.Edges {
		if !slices.Contains(EventEdges, name) {
			edge, err := note.ParseEdge(name)
			if err != nil {
				return fmt.Errorf("%w; or an edge from events: %s", err, strings.Join(EventEdges, ", "))
			}
			o.Edges[i] = edge
		}
	}
	return cmp.Or(option.OneOf("direction", o.Direction, "both", "out", "in"), option.OneOf("reader", o.Reader, "assistant", "person"))
}

// catchUp folds the latest sessions' new events, since errors enter the graph
// that way. If it cannot write, the walk shows the graph as of the last turn's end.
func (w walker) catchUp() {
	sessions, _ := store.All[string](w.db, queries.Named("unfolded"), nil)
	reader, err := handoff.NewReader(w.db)
	if err != nil {
		return
	}
	for _, session := range sessions {
		if _, err := reader.Plain(session); err != nil {
			return
		}
	}
	if reader.Unsaved() {
		_ = w.db.Write(reader.Save)
	}
}

// neighbours returns up to limit nodes next to from that are not in seen:
// conflicts and replacements first, then other notes, sessions and files, commits, errors and reads, the newest of each first.
func (w walker) neighbours(from Node, seen []string, limit int) ([]Node, error) {
	type step struct{ ID, Edge, Direction string }
	var found []Node
	for offset := 0; len(found) < limit; offset += limit {
		steps, err := store.All[step](w.db, queries.Named("neighbours"), store.Args{
			"id": from.ID, "edges": w.Edges, "direction": w.Direction, "seen": seen, "limit": limit, "offset": offset,
		})
		if err != nil {
			return nil, err
		}
		for _, s := range steps {
			n, visible, err := w.describe(s.ID)
			if err != nil {
				return nil, err
			}
			if visible && n.Status != note.Rejected {
				n.Depth, n.Edge, n.Parent, n.Direction = from.Depth+1, &s.Edge, &from.ID, s.Direction
				found = append(found, n)
			}
		}
		if len(steps) < limit {
			break
		}
	}
	return found, nil
}

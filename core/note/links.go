package note

import (
	"cmp"
	"slices"

	"ecc/core/store"
)

// maxChain bounds a walk along replacements, which hand-written files can tie into any shape.
const maxChain = 1000

// A Neighbour is a note at the other end of an edge.
type Neighbour struct {
	Edge      string `json:"edge"`
	Direction string `json:"direction"` // "out": the note links to it; "in": it links to the note.
	ID        string `json:"id"`
	Type      string `json:"type"`
	Summary   string `json:"summary"`
	Status    string `json:"status"`
	Stale     bool   `json:"stale,omitempty"`
}

// Neighbours returns up to limit notes linked to or from n, conflicts and replacements first.
// Retired and rejected notes are left out, among them those of a branch that was switched away from.
func Neighbours(db *store.DB, r Reader, n Note, limit int) ([]Neighbour, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	var all []Neighbour
	for _, edge := range edges {
		in, err := rows[string](v, queries.Named("incoming"), store.Args{"id": n.ID, "edge": edge.name, "limit": limit})
		if err != nil {
			return nil, err
		}
		others, err := v.byID(append(n.Targets(edge.name), in...))
		if err != nil {
			return nil, err
		}
		for _, other := range others {
			direction := "in"
			if slices.Contains(n.Links, Link{Edge: edge.name, To: other.ID}) {
				direction = "out"
			}
			if (other.Live() || other.Status == Superseded) && len(all) < limit {
				all = append(all, Neighbour{edge.name, direction, other.ID, other.Type, other.Summary, other.Status, len(other.Stale) > 0})
			}
		}
	}
	return all, nil
}

// Current returns n if it is live, and otherwise the live note that has taken its place.
// It reports false if there is none.
func Current(db *store.DB, r Reader, n Note) (Note, bool, error) {
	if n.Status != Superseded {
		return n, n.Live(), nil
	}
	v, err := r.open(db)
	if err != nil {
		return n, false, err
	}
	later, err := walk(n, func(n Note) ([]Note, error) {
		if n.Status != Superseded {
			return nil, nil
		}
		return v.successors(n)
	})
	if i := slices.IndexFunc(later, Note.Live); i >= 0 {
		return later[i], true, err
	}
	return n, false, err
}

// Successors returns the notes that replace n, or propose to: approved ones first, then the newest.
func Successors(db *store.DB, r Reader, n Note) ([]Note, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	return v.successors(n)
}

// Predecessors returns the notes that n replaces, directly or not, nearest first.
func Predecessors(db *store.DB, r Reader, n Note) ([]Note, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	return walk(n, v.predecessors)
}

// A Step is one note in a chain of replacements.
type Step struct {
	ID      string     `json:"id"`
	Summary string     `json:"summary"`
	Status  string     `json:"status"`
	Reason  string     `json:"reason"` // Why it was archived or, if it was not, why it was written.
	Time    store.Time `json:"time"`
}

// Timeline returns the chain of replacements that a note is in, oldest first.
func Timeline(db *store.DB, r Reader, id string) ([]Step, error) {
	v, err := r.open(db)
	if err != nil || !v.ready {
		return []Step{}, err
	}
	n, err := Get(db, r, id)
	if err != nil {
		return nil, err
	}
	chain, err := walk(n, func(n Note) ([]Note, error) {
		earlier, err := v.predecessors(n)
		if err != nil {
			return nil, err
		}
		later, err := v.successors(n)
		return append(earlier, later...), err
	})
	chain = append(chain, n)
	slices.SortFunc(chain, func(a, b Note) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Seq, b.Seq)) })
	steps := make([]Step, 0, len(chain))
	for _, n := range afterTargets(chain, chain, Replaces) {
		steps = append(steps, Step{n.ID, n.Summary, n.Status, cmp.Or(n.ArchiveReason, n.Reason), n.Time})
	}
	return steps, err
}

func (v *view) predecessors(n Note) ([]Note, error) { return v.byID(n.Targets(Replaces)) }

func (v *view) successors(n Note) ([]Note, error) {
	later, err := v.notes(queries.Named("sources"), store.Args{"targets": []string{n.ID}, "edge": Replaces, "type": "", "limit": maxChain})
	return slices.DeleteFunc(later, func(next Note) bool { return next.Status == Rejected || next.Status == Retired && n.Live() }), err
}

// walk returns the notes that next leads to from start, nearest first and each once.
func walk(start Note, next func(Note) ([]Note, error)) ([]Note, error) {
	queue, seen := []Note{start}, map[string]bool{start.ID: true}
	for i := 0; i < len(queue) && len(queue) < maxChain; i++ {
		found, err := next(queue[i])
		if err != nil {
			return nil, err
		}
		for _, n := range found {
			if !seen[n.ID] {
				seen[n.ID] = true
				queue = append(queue, n)
			}
		}
	}
	return queue[1:], nil
}

// afterTargets returns notes, each once, and each after those in pool that it links to by edge.
func afterTargets(notes, pool []Note, edge string) []Note {
	waiting := map[string]Note{}
	for _, n := range slices.Concat(pool, notes) {
		waiting[n.ID] = n
	}
	var ordered []Note
	var place func(id string)
	place = func(id string) {
		n, found := waiting[id]
		if !found {
			return
		}
		delete(waiting, id)
		for _, target := range n.Targets(edge) {
			place(target)
		}
		ordered = append(ordered, n)
	}
	for _, n := range notes {
		place(n.ID)
	}
	return ordered
}

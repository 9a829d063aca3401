package curate

import (
	"slices"

	"ecc/core/english/likeness"
	"ecc/core/index/lexical"
	"ecc/core/model/embed"
	"ecc/core/note"
	"ecc/core/store"
)

const (
	candidates   = 24 // The nearest notes that a new one is compared with.
	maxConflicts = 5  // Past this, more suspects would only bury the queue.
)

// standing are the types that say how things are or should be, and so can contradict each
// other. A problem, though, is not contradicted by its resolution.
var standing = []string{"decision", "rule", "fact", "caution", "workflow", "preference"}

// A Conflict is a note that a new one may contradict.
type Conflict struct {
	ID      string `json:"id"`
	Summary string `json:"summary,omitempty"`
	Suspect string `json:"suspect"` // What to pass to Judge.
}

// alike returns the live note that n repeats, if any, and those that it may contradict.
// Notes that n is linked to are neither: its writer has already said how they relate.
func (ed *editor) alike(n note.Note) (twin *note.Note, opposed []note.Note, err error) {
	seqs, err := lexical.Notes(ed.db, n.Summary, candidates)
	if err != nil {
		return nil, nil, err
	}
	others, err := note.Load(ed.db, ed.reader, seqs)
	if err != nil {
		return nil, nil, err
	}
	others = slices.DeleteFunc(others, func(o note.Note) bool { return o.ID == n.ID || !o.Live() || linked(n, o) || linked(o, n) })
	others = slices.DeleteFunc(others, func(o note.Note) bool { return o.User != n.User && o.User != "" })
	for i, similarity := range ed.similarities(n, others) {
		switch other := others[i]; likeness.Compare(n.Summary, other.Summary, similarity) {
		case likeness.Duplicate:
			if other.Type == n.Type && other.Personal == n.Personal && other.User == n.User && sameDetail(n.Detail, other.Detail) &&
				(twin == nil || other.Reviewed && !twin.Reviewed) {
				twin = &other
			}
		case likeness.Contradiction:
			if canContradict(n, other) {
				opposed = append(opposed, other)
			}
		case likeness.Distinct:
		}
	}
	return twin, opposed[:min(len(opposed), maxConflicts)], nil
}

// Opposes reports whether n may contradict other. Similarity is their cosine, or 0 without a model.
func Opposes(n, other note.Note, similarity float64) bool {
	areLinked := linked(n, other) || linked(other, n)
	return !areLinked && canContradict(n, other) && likeness.Compare(n.Summary, other.Summary, similarity) == likeness.Contradiction
}

func canContradict(a, b note.Note) bool {
	return a.Type == b.Type || slices.Contains(standing, a.Type) && slices.Contains(standing, b.Type)
}

func linked(from, to note.Note) bool {
	return slices.ContainsFunc(from.Links, func(link note.Link) bool { return link.To == to.ID })
}

func sameDetail(a, b string) bool {
	return a == "" || b == "" || a == b || likeness.Compare(a, b, 0) == likeness.Duplicate
}

// similarities returns the cosine of n with each of others, or zeros without the static model.
func (ed *editor) similarities(n note.Note, others []note.Note) []float64 {
	cosines := make([]float64, len(others))
	if len(others) == 0 {
		return cosines
	}
	model, err := embed.Static(ed.db.Config())
	if err != nil {
		return cosines
	}
	texts := []string{n.Summary}
	for _, other := range others {
		texts = append(texts, other.Summary)
	}
	vectors, err := model.Embed(texts)
	if err != nil {
		return cosines
	}
	for i, vector := range vectors[1:] {
		for j, x := range vector {
			cosines[i] += float64(x * vectors[0][j])
		}
	}
	return cosines
}

// compareAgain looks for what a note may contradict, if an edit has changed what it says.
func (ed *editor) compareAgain(before, after note.Note) error {
	if after.Summary == before.Summary || !after.Live() {
		return nil
	}
	_, opposed, err := ed.alike(after)
	if err == nil {
		_, err = ed.suspect(after, opposed, false)
	}
	return err
}

// suspect queues n against each opposed note. A pair that was judged is never raised again.
func (ed *editor) suspect(n note.Note, opposed []note.Note, showUnreviewed bool) ([]Conflict, error) {
	conflicts := []Conflict{}
	for _, other := range opposed {
		fresh := store.NewID("s")
		ed.trace.Raised = append(ed.trace.Raised, fresh)
		args := store.Args{"id": fresh, "newer": n.ID, "older": other.ID, "time": ed.db.Now}
		if err := ed.db.Exec(queries.Named("add-suspect"), args); err != nil {
			return nil, err
		}
		id, open, err := store.One[string](ed.db, queries.Named("open-suspect"), args)
		if err != nil {
			return nil, err
		}
		if !other.Reviewed && !showUnreviewed {
			other.Summary = ""
		}
		if open {
			conflicts = append(conflicts, Conflict{ID: other.ID, Summary: other.Summary, Suspect: id})
		}
	}
	return conflicts, nil
}

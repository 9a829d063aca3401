package recall

import (
	"math"
	"strings"

	"ecc/core/index/passage"
	"ecc/core/note"
	"ecc/core/store"
	"ecc/internal/text"
)

// maxNeighbours keeps a hub from filling a result. ecc_graph_bfs gives the rest.
const maxNeighbours = 5

// A Hit is one row of a result.
type Hit struct {
	ID        string     `json:"id"`
	Source    string     `json:"source"` // note or event
	Type      string     `json:"type"`
	Text      string     `json:"text"`
	Score     float64    `json:"score"`
	Verdict   Verdict    `json:"verdict"` // the whole result's
	Status    *string    `json:"status"`
	Time      store.Time `json:"time"`
	Assistant *string    `json:"assistant"`
	Session   *string    `json:"session"`
	Key       *string    `json:"key"`

	// Only a note has these.
	Via        *string           `json:"via,omitempty"` // the superseded note whose wording matched
	Stale      *[]note.Stale     `json:"stale,omitempty"`
	Neighbours *[]note.Neighbour `json:"neighbours,omitempty"`

	seq int64
}

func (s *search) hits(found []record, verdict Verdict, detail string) (hits []Hit, err error) {
	hits = make([]Hit, len(found))
	for i, r := range found {
		if r.Doc > 0 {
			hits[i] = s.eventHit(r, detail)
		} else if hits[i], err = s.noteHit(r, detail); err != nil {
			return nil, err
		}
		hits[i].Score, hits[i].Verdict, hits[i].seq = math.Round(r.score*1e4)/1e4, verdict, r.seq()
	}
	return hits, nil
}

func (s *search) eventHit(r record, detail string) Hit {
	e := r.event
	return Hit{
		ID: e.ID, Source: "event", Type: e.Kind, Text: s.excerpt(r, detail), Time: e.Time,
		Assistant: orNull(e.Assistant), Session: orNull(e.Session), Key: orNull(e.Key),
	}
}

// noteHit always gives the summary and the reason, and after them as much of the detail as is asked for.
func (s *search) noteHit(r record, detail string) (Hit, error) {
	n := r.note
	hit := Hit{
		ID: n.ID, Source: "note", Type: n.Type, Text: text.Line(n.Stated(), compactLength), Time: n.Time, Status: &n.Status,
		Assistant: orNull(n.Assistant), Session: orNull(n.Session), Via: orNull(r.via), Stale: orNullList(n.Stale),
	}
	if detail != "full" {
		n.Detail = s.narrow(n.Detail, passage.Span{To: len(n.Detail)}, snippetLength)
		n.Reason = text.Line(n.Reason, snippetLength)
	}
	if detail != "compact" {
		hit.Text = strings.TrimSpace(n.Stated() + "\n" + n.Detail)
	}
	linked, _, err := store.One[bool](s.db, queries.Named("linked-to"), store.Args{"id": n.ID})
	if !linked && len(n.Links) == 0 {
		return hit, err
	}
	neighbours, err := note.Neighbours(s.db, s.reader, n, maxNeighbours)
	for i := range neighbours {
		neighbours[i].Summary = text.Line(neighbours[i].Summary, compactLength)
	}
	hit.Neighbours = orNullList(neighbours)
	return hit, err
}

func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

func orNullList[T any](list []T) *[]T {
	if len(list) == 0 {
		return nil
	}
	return &list
}

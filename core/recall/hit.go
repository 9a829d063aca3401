package recall

import (
	"math"

	"ecc/core/store"
)

// A Hit is one row of a result. A field that the record lacks is null.
type Hit struct {
	ID        string     `json:"id"`
	Source    string     `json:"source"` // note or event
	Type      string     `json:"type"`
	Text      string     `json:"text"`
	Score     float64    `json:"score"`
	Verdict   Verdict    `json:"verdict"` // the result's
	Status    *string    `json:"status"`
	Time      store.Time `json:"time"`
	Assistant *string    `json:"assistant"`
	Session   *string    `json:"session"`
	Key       *string    `json:"key"`

	seq int64
}

func (s *search) hits(found []record, verdict Verdict, detail string) ([]Hit, error) {
	hits := make([]Hit, len(found))
	for i, r := range found {
		e := r.event
		hits[i] = Hit{
			ID: e.ID, Source: "event", Type: e.Kind, Text: s.excerpt(e.Content(), detail), Time: e.Time,
			Assistant: orNull(e.Assistant), Session: orNull(e.Session), Key: orNull(e.Key),
		}
		hits[i].Score, hits[i].Verdict, hits[i].seq = math.Round(r.score*1e4)/1e4, verdict, r.seq()
	}
	return hits, nil
}

func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

// Package distill pages through the passages of history that are most likely to hold something lasting. It decides
// nothing: a model reads them and proposes the notes. Start at Next; signs.go says what is picked.
package distill

import (
	"cmp"
	_ "embed"
	"fmt"

	"ecc/core/event"
	"ecc/core/note/curate"
	"ecc/core/note/repeat"
	"ecc/core/store"
	"ecc/core/store/option"
)

//go:embed distill.sql
var queries store.Queries

const (
	// cursorKey names the last event that has been looked at.
	cursorKey = "distilled"

	usualPassages, maxPassages = 25, 200
	// A page of the usual length ends early at pageBytes, so that no host cuts the reply.
	pageBytes       = 9000
	passageOverhead = 130
	batch           = 200
)

// Options are those of ecc_distill.
type Options struct {
	Root    string      `json:"root"`
	K       *int        `json:"k"`
	Restart option.Flag `json:"restart"` // Begin again at the oldest event.
	Tier    string      `json:"tier"`    // The language model that is to turn the page into proposals.
}

// A Page is the next passages, in the order that their events were stored.
type Page struct {
	Passages []Passage `json:"passages"`
	Done     bool      `json:"done"`
	// SessionsLeft is about how many sessions later pages will cover.
	SessionsLeft int             `json:"sessions_left"`
	Proposed     []curate.Result `json:"proposed,omitempty"`
}

// A Passage is a few sentences of one event.
type Passage struct {
	Event string     `json:"event"`
	Sign  Sign       `json:"sign"`
	By    string     `json:"by"` // "user" or "assistant"
	Text  string     `json:"text"`
	Time  store.Time `json:"time"`
	// To is what the words respond to.
	To string `json:"to,omitempty"`
	// Sessions counts those in which a repeated thing was asked for.
	Sessions int `json:"sessions,omitempty"`
}

// Next returns the next page and remembers how far it came. If a tier was to read the page and fails, it does not.
func Next(db *store.DB, o Options) (Page, error) {
	page := Page{Passages: []Passage{}, Done: true}
	if o.K != nil && (*o.K < 1 || *o.K > maxPassages) {
		return page, fmt.Errorf("k must be from 1 to %d, not %d", maxPassages, *o.K)
	}
	if ready, err := db.Ready(); !ready {
		return page, err
	}
	after, err := store.Meta[int64](db, cursorKey)
	if err != nil {
		return page, err
	}
	if o.Restart {
		after = 0
	}
	if after, err = page.fill(db, after, *cmp.Or(o.K, new(usualPassages))); err != nil {
		return page, err
	}
	if page.SessionsLeft, _, err = store.One[int](db, queries.Named("sessions-left"), store.Args{"after": after}); err != nil {
		return page, err
	}
	if o.Tier != "" {
		if page.Proposed, err = propose(db, page.Passages, o); err != nil {
			return page, err
		}
	}
	return page, db.Write(func() error { return db.SetMeta(cursorKey, after) })
}

// fill adds up to k passages that follow an event, and returns the last event that it has dealt with.
func (p *Page) fill(db *store.DB, after int64, k int) (int64, error) {
	repeats := repeat.NewCounter(db)
	room := pageBytes * max(1, k/usualPassages)
	for {
		seqs, err := store.All[int64](db, queries.Named("said"), store.Args{"after": after, "limit": batch})
		if len(seqs) == 0 {
			return after, err
		}
		events, err := event.Load(db, seqs)
		if err != nil {
			return after, err
		}
		for _, e := range events {
			passage, err := pick(db, e, repeats)
			if err != nil {
				return after, err
			}
			if passage.Sign != "" {
				if room -= passageOverhead + len(passage.Text) + len(passage.To); room < 0 || len(p.Passages) == k {
					p.Done = false
					return after, nil
				}
				p.Passages = append(p.Passages, passage)
			}
			after = e.Seq
		}
	}
}

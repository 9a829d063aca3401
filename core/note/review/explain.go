package review

import (
	"errors"
	"strings"

	"ecc/core/event"
	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/store"
	"ecc/internal/text"
)

const (
	maxQuotes     = 5
	quoteBytes    = 600
	maxNeighbours = 50
)

// A Quote is the part of an event that a note rests on.
type Quote struct {
	Event string     `json:"event"`
	Kind  string     `json:"kind"`
	Text  string     `json:"text"`
	Time  store.Time `json:"time"`
}

// An Explanation is a note, or a proposed change, with all that is known about it.
type Explanation struct {
	Proposal
	Path       string           `json:"path,omitempty"`
	Neighbours []note.Neighbour `json:"neighbours,omitempty"`
	Pending    []note.Change    `json:"pending,omitempty"`
}

// Explain returns the note or the change with this id.
func Explain(db *store.DB, r note.Reader, id string) (x Explanation, err error) {
	change, isChange, err := note.GetChange(db, r, strings.TrimSpace(id))
	if err != nil {
		return x, err
	}
	if isChange {
		x.Proposal, err = ofChange(db, r, change)
		return x, err
	}
	if x.Note, err = note.Get(db, r, id); err != nil {
		return x, err
	}
	var errs [4]error
	x.Evidence, errs[0] = quotes(db, x.Note)
	x.Neighbours, errs[1] = note.Neighbours(db, r, x.Note, maxNeighbours)
	x.Path, errs[2] = path(db, r, x.Note)
	changes, err := note.Changes(db, r)
	for _, change := range changes {
		if change.Note == x.ID {
			change.Base = nil
			x.Pending = append(x.Pending, change)
		}
	}
	errs[3] = err
	return x, errors.Join(errs[:]...)
}

func path(db *store.DB, r note.Reader, n note.Note) (string, error) {
	files, err := checkout.Of(db, r.Root)
	if n.Personal {
		files = checkout.Personal(db)
	}
	if files == nil {
		return "", err
	}
	return files.Path(n.ID)
}

// quotes returns the note's evidence that is on this machine, starting near its own words.
func quotes(db *store.DB, n note.Note) ([]Quote, error) {
	var all []Quote
	for _, id := range n.Events[:min(len(n.Events), maxQuotes)] {
		e, found, err := event.Get(db, id)
		if err != nil {
			return nil, err
		}
		said := e.Content()
		if at := strings.Index(said, n.Summary); at > quoteBytes/2 {
			said = "…" + strings.ToValidUTF8(said[at-quoteBytes/4:], "")
		}
		if found {
			all = append(all, Quote{Event: id, Kind: e.Kind, Text: text.Clip(said, quoteBytes), Time: e.Time})
		}
	}
	return all, nil
}

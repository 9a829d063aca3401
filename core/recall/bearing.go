package recall

import (
	"slices"
	"strings"

	"ecc/core/english/prose"
	"ecc/core/index/lexical"
	"ecc/core/note"
	"ecc/core/recall/when"
	"ecc/core/store"
)

const (
	// A note is quoted when a text holds this many of its summary's words, and this share of them.
	quotedWords = 3
	quotedShare = 0.6
)

// Bearing returns the live notes that are each a strong match for text, best first.
// It is for hooks: it reads no event and opens no model, and its work has a fixed budget.
func Bearing(db *store.DB, text string, reader note.Reader) ([]note.Note, error) {
	if lexical.Vague(text) {
		return nil, nil
	}
	s := &search{
		db: db, query: text, reader: reader, tier: lexicalTier,
		filter: filter{notes: true, span: when.Always},
		scope:  lexical.Scope{Notes: true, Terms: 48, Postings: 6000},
	}
	// Most prompts bear on no note, and can be dismissed before any is loaded.
	if err := s.match(); err != nil || !slices.ContainsFunc(s.words.Best(usualDepth), s.promising) {
		return nil, err
	}
	found, err := s.find(backgroundRank)
	if err != nil {
		return nil, err
	}
	var notes []note.Note
	for _, r := range found {
		bears := s.strong(r, s.background(found)) || s.quotes(r)
		if bears && !r.note.IsGuess() && !isEcho(r.note, text) {
			notes = append(notes, r.note)
		}
	}
	return notes, nil
}

// promising reports whether a note shares enough words to be strong or quoted.
func (s *search) promising(doc int64) bool {
	overlap := s.words.Overlap(doc)
	return overlap.Whole || overlap.Words >= quotedWords || overlap.Words > 1 && s.words.Score(doc, nil) >= s.tier.lead
}

// quotes reports whether the text holds most of a note's summary. A long prompt is about many
// things, so a note can bear on it strongly while matching little of it.
func (s *search) quotes(r record) bool {
	shared := s.words.Share(r.note.Summary)
	return shared.Both >= quotedWords && float64(shared.Both) >= quotedShare*float64(shared.Text)
}

// isEcho reports whether n is a proposed preference that text has just asked for in the same words.
func isEcho(n note.Note, text string) bool {
	isHabit := !n.Reviewed && n.Type == "preference"
	return isHabit && strings.Contains(" "+prose.Words(text)+" ", " "+prose.Words(n.Summary)+" ")
}

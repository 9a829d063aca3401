package brief

import (
	"fmt"
	"slices"
	"strings"

	"ecc/core/handoff"
	"ecc/core/note"
	"ecc/core/note/working"
	"ecc/core/store"
)

const (
	shortestNote = 60 // bytes of a line, with its id and age
	maxNotes     = 400
)

// addNotes adds as many notes as could fit, and counts the rest. A proposal that only repeats one of the told
// decisions is left to the quotes.
func (p *page) addNotes(db *store.DB, reader note.Reader, told []handoff.Decision) error {
	unreadable, err := note.Unreadable(db, reader)
	if err != nil {
		return err
	}
	if len(unreadable) > 0 {
		p.add(record{rank: failing, text: fmt.Sprintf("Warning: skipped %s (%s). Run `ecc verify`.", plural(len(unreadable), "note file"), line(unreadable[0], 160))})
	}
	room := p.limit.size
	if p.quotes != nil {
		room = max(room/notesShare, room-p.quotes.Bytes)
	}
	notes, total, err := note.Briefing(db, reader, min(len(told)+room/shortestNote+1, maxNotes))
	p.unfetchedNotes = total - len(notes)
	notes = slices.DeleteFunc(notes, func(n note.Note) bool {
		return n.Status == note.Proposed && slices.ContainsFunc(told, func(d handoff.Decision) bool {
			return slices.Contains(n.Events, d.Events[0]) && d.Text == n.Summary
		})
	})
	heading := "Notes:"
	if slices.ContainsFunc(notes, func(n note.Note) bool { return !n.Reviewed }) {
		heading = "Notes (an unreviewed one is only a proposal):"
	}
	for _, n := range notes {
		p.add(record{heading: heading, text: "- " + n.Line(p.now), rank: lasting, note: n.ID})
	}
	return err
}

// addMostEdited adds the part of the working memory that is no note.
func (p *page) addMostEdited(db *store.DB) error {
	const limit = 10
	if ready, err := db.Ready(); !ready {
		return err
	}
	files, err := working.MostEdited(db, limit)
	var names []string
	for _, f := range files {
		if f.Edits > 1 {
			names = append(names, fmt.Sprintf("%s (%d)", line(f.Path, maxLine/limit), f.Edits))
		}
	}
	if len(names) > 0 {
		p.add(record{text: "Most edited, across sessions: " + strings.Join(names, ", "), rank: open})
	}
	return err
}

package brief

import (
	"fmt"
	"slices"
	"strings"

	"ecc/core/english/prose"
	"ecc/core/handoff"
	"ecc/core/note"
	"ecc/core/note/working"
	"ecc/core/store"
)

const (
	firstNotes   = 10 // rank above a handoff's history
	shortestNote = 60 // bytes of a line, with its id and age
	maxNotes     = 400
)

// addNotes adds as many notes as could fit, and counts the rest. With echoes set, the handoff's decisions are
// on the page, and a proposal that only quotes one is not shown again.
func (p *page) addNotes(db *store.DB, reader note.Reader, limit size, h handoff.Handoff, echoes bool) error {
	unreadable, err := note.Unreadable(db, reader)
	if err != nil {
		return err
	}
	if len(unreadable) > 0 {
		p.add(record{rank: failing, text: fmt.Sprintf("Warning: skipped %s (%s). Run `ecc verify`.", plural(len(unreadable), "note file"), line(unreadable[0], 160))})
	}
	// Past the first, notes get only the room that the handoff leaves. Those that echo it take none.
	taken := p.size()
	room := max(0, min(limit.characters-taken.characters, limit.bytes-taken.bytes))
	notes, total, err := note.Briefing(db, reader, min(firstNotes+len(h.Decisions)+room/shortestNote+1, maxNotes))
	p.unfetchedNotes = total - len(notes)
	heading := "Notes:"
	if slices.ContainsFunc(notes, func(n note.Note) bool { return !n.Reviewed }) {
		heading = "Notes (an unreviewed one is only a proposal):"
	}
	for i, n := range notes {
		if quoted, ok := quotes(n, h); ok && (echoes || quoted.Status == handoff.Reverted) {
			continue
		}
		r := record{heading: heading, text: "- " + n.Line(p.now), rank: spare, note: n.ID}
		if i < firstNotes {
			r.rank = lasting
		}
		p.add(r)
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
		p.add(record{text: "Most edited, across sessions: " + strings.Join(names, ", "), rank: history})
	}
	return err
}

// quotes returns the decision that a proposal was made from.
func quotes(n note.Note, h handoff.Handoff) (handoff.Decision, bool) {
	i := slices.IndexFunc(h.Decisions, func(d handoff.Decision) bool {
		return n.Status == note.Proposed && slices.Contains(n.Events, d.Events[0]) && prose.Words(d.Text) == prose.Words(n.Summary)
	})
	if i < 0 {
		return handoff.Decision{}, false
	}
	return h.Decisions[i], true
}

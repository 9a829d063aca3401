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
	maxRelated   = 3 // by their files, and as many by their words
	maxChanges   = 5
)

// addNotes adds as many notes as could fit, and counts the rest.
func (p *page) addNotes(db *store.DB, reader note.Reader, work handoff.Work, isOwn bool, loaded string) error {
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
	notes, total, err := note.BriefingBeside(db, reader, min(room/shortestNote+1, maxNotes), loaded)
	if err != nil {
		return err
	}
	if len(notes) < total || p.size(notes) > room {
		if notes, err = favourWork(db, reader, notes, work); err != nil {
			return err
		}
		notes = slices.DeleteFunc(notes, note.NewLoaded(loaded).Covers)
	}
	p.unfetchedNotes = max(0, total-len(notes))
	heading := "Notes:"
	if slices.ContainsFunc(notes, func(n note.Note) bool { return !n.Reviewed }) {
		heading = "Notes (an unreviewed one is only a proposal):"
	}
	for _, n := range notes {
		bullet := "- "
		if isPointer(n) && n.ID == notes[0].ID {
			bullet = "- Resume here: "
		}
		p.add(record{heading: heading, text: bullet + n.Line(p.now), rank: lasting, note: n.ID})
	}
	if work.Time == 0 || isOwn {
		return nil
	}
	return p.addChanges(db, reader, work.Time)
}

func isPointer(n note.Note) bool { return slices.Contains(n.Tags, note.ResumePointer) }

func (p *page) size(notes []note.Note) (size int) {
	for _, n := range notes {
		size += p.limit.measure(n.Line(p.now))
	}
	return size
}

// favourWork moves the notes about the task and its files ahead of all but the resume pointer and the disputes.
func favourWork(db *store.DB, reader note.Reader, notes []note.Note, work handoff.Work) ([]note.Note, error) {
	if work.Time == 0 {
		return notes, nil
	}
	related, err := note.ForWork(db, reader, work.Task, work.Files, maxRelated)
	if err != nil {
		return nil, err
	}
	leading := max(0, slices.IndexFunc(notes, func(n note.Note) bool { return !isPointer(n) && len(n.Disputes) == 0 }))
	isListed := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(notes[:leading], related, notes[leading:]), func(n note.Note) bool {
		isRepeat := isListed[n.ID]
		isListed[n.ID] = true
		return isRepeat
	}), nil
}

// addChanges names the approved notes that are not as the last session knew them.
func (p *page) addChanges(db *store.DB, reader note.Reader, since store.Time) error {
	const summaryLength = 80
	changed, err := note.ChangedSince(db, reader, since, maxChanges)
	for _, n := range changed {
		change := n.Status
		if n.Live() {
			change = "new or revised"
		}
		text := fmt.Sprintf("- [%s] %s: %s", n.ID, change, line(n.Summary, summaryLength))
		p.add(record{heading: "Changed in the notes since then:", text: text, rank: open})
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

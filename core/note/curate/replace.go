package curate

import (
	"fmt"
	"slices"

	"ecc/core/note"
)

// commit saves a note, then supersedes what it now replaces and restores what it no longer does.
// The note goes first: if the process is killed after that, its "replaces" line is enough.
func (ed *editor) commit(action string, before, after note.Note) error {
	if err := ed.save(action, before, after); err != nil {
		return err
	}
	was, is := before.Targets(note.Replaces), after.Targets(note.Replaces)
	if after.Status == note.Rejected {
		is = nil
	}
	olds, err := note.Find(ed.db, ed.reader, slices.Concat(was, is)...)
	if err != nil {
		return err
	}
	for _, old := range olds {
		switch isNew := !slices.Contains(was, old.ID) || before.Status != after.Status; {
		case !slices.Contains(is, old.ID):
			err = ed.restore(old, after)
		case isNew && after.Live():
			err = ed.supersede(old, after)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// supersede archives old, unless it is approved and its successor is not yet.
func (ed *editor) supersede(old, successor note.Note) error {
	if !old.Live() || old.Status == note.Approved && successor.Status != note.Approved {
		return nil
	}
	after := old
	after.Status, after.ArchiveReason = note.Superseded, successor.Reason
	return ed.save("supersede", old, after)
}

// restore brings back a note that former had superseded, unless another still replaces it.
func (ed *editor) restore(old, former note.Note) error {
	if old.Status != note.Superseded || old.Reviewed && !former.Reviewed {
		return nil
	}
	others, err := note.Successors(ed.db, ed.reader, old)
	if err != nil || slices.ContainsFunc(others, func(n note.Note) bool { return n.ID != former.ID && (n.Reviewed || !old.Reviewed) }) {
		return err
	}
	after := old
	if after.Status, after.ArchiveReason = note.Proposed, ""; old.Reviewed {
		after.Status = note.Approved
	}
	return ed.save("restore", old, after)
}

// checkLinks refuses links from n to a note that is not there, and replacements that would
// form a circle or cross between personal and project notes.
func (ed *editor) checkLinks(n note.Note, links []note.Link) error {
	for _, link := range links {
		target, err := note.Get(ed.db, ed.reader, link.To)
		if err != nil {
			return fmt.Errorf("%s: %w", link.Edge, err)
		}
		mayBeShared := target.User == "" && link.Edge != note.Replaces
		if target.User != n.User && !mayBeShared {
			return fmt.Errorf("%s: note %s is not this user's", link.Edge, target.ID)
		}
		if link.Edge != note.Replaces {
			continue
		}
		if target.Personal != n.Personal {
			return fmt.Errorf("a personal note and a project note cannot replace each other (retire %s instead)", target.ID)
		}
		if n.Seq == 0 {
			continue // Nothing leads to a new note.
		}
		earlier, err := note.Predecessors(ed.db, ed.reader, target)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(earlier, func(e note.Note) bool { return e.ID == n.ID }) {
			return fmt.Errorf("note %s already replaces %s (remember a new note instead)", target.ID, n.ID)
		}
	}
	return nil
}

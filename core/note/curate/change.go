package curate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecc/core/note"
	"ecc/core/store"
	"ecc/core/store/option"
)

// Edits are the fields of a note that can be set. What is nil stays as it is.
type Edits struct {
	Type    *string      `json:"type"`
	Summary *string      `json:"summary"`
	Detail  *string      `json:"detail"`
	Reason  *string      `json:"reason"`
	Tags    *option.List `json:"tags"`
	Refs    *option.List `json:"refs"`   // Giving them again says that the note holds for the files as they are now.
	Retire  *string      `json:"retire"` // The reason.
}

func (e Edits) patch() note.Patch {
	p := note.Patch{Type: e.Type, Summary: e.Summary, Detail: e.Detail, Reason: e.Reason, Tags: (*[]string)(e.Tags), Retire: e.Retire}
	if e.Refs != nil {
		p.Refs = new(refs(*e.Refs))
	}
	return p
}

func (e Edits) check() error {
	if e.Retire != nil && strings.TrimSpace(*e.Retire) == "" {
		return errors.New("the reason to retire is empty (say why the note no longer holds)")
	}
	return nil
}

// merged returns the fields that the edits set in knowledge of the note as it is, which naming its revision shows.
func (e Edits) merged(revision *int) map[string]bool {
	if revision == nil {
		return nil
	}
	return map[string]bool{
		"type": e.Type != nil, "summary": e.Summary != nil, "detail": e.Detail != nil,
		"reason": e.Reason != nil, "tags": e.Tags != nil, "refs": e.Refs != nil,
	}
}

// Update edits a note. Like Link, Unlink and Retire, it returns the note's id or, if the note is approved,
// the id of the change that now waits for a person. Given a waiting change, it proposes another in its place.
func Update(db *store.DB, id string, edits Edits, o Options) (string, error) {
	ids, err := UpdateAll(db, []Edit{{ID: id, Changes: edits, IfRevision: o.IfRevision}}, o)
	if err != nil {
		return "", err
	}
	return ids[0], nil
}

// An Edit is what to change in one note of a batch.
type Edit struct {
	ID         string `json:"id"`
	Changes    Edits  `json:"changes"`
	IfRevision *int   `json:"if_revision"`
}

// UpdateAll makes edits, all or none, and returns for each what Update would.
func UpdateAll(db *store.DB, edits []Edit, o Options) ([]string, error) {
	if len(edits) > maxBatch {
		return nil, fmt.Errorf("the batch has %d edits and the limit is %d (send it in parts)", len(edits), maxBatch)
	}
	if len(edits) > 1 && o.IfRevision != nil {
		return nil, fmt.Errorf("if_revision is about one note, not %d (give it in each edit)", len(edits))
	}
	ids := make([]string, len(edits))
	return ids, work(db, o, false, func(ed *editor) (err error) {
		for i, edit := range edits {
			edit.IfRevision = cmp.Or(edit.IfRevision, o.IfRevision)
			if ids[i], err = ed.update(edit); err != nil && len(edits) > 1 {
				return fmt.Errorf("edit %d of %d: %w", i+1, len(edits), err)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
}

func (ed *editor) update(edit Edit) (string, error) {
	edits := edit.Changes
	if edits == (Edits{}) {
		return "", errors.New("changes is empty (give any of type, summary, detail, reason, tags, refs, retire)")
	}
	if err := edits.check(); err != nil {
		return "", err
	}
	n, change, err := ed.proposal(edit.ID, edit.IfRevision)
	switch {
	case err != nil:
		return "", err
	case change != nil:
		return ed.revise(n, *change, edit)
	case edits.Retire != nil:
		return ed.change("retire", n, edits.patch())
	}
	return ed.change("update", n, edits.patch())
}

// revise proposes an edited change to n. It gets a new id, so that nobody approves it for the one that they read.
func (ed *editor) revise(n note.Note, old note.Change, edit Edit) (string, error) {
	if old.Patch.Suspect != "" {
		return "", fmt.Errorf("%s is a verdict, which has no text to edit (approve or reject it)", old.ID)
	}
	if err := old.Outdated(n, edit.Changes.merged(edit.IfRevision)); err != nil {
		return "", err
	}
	after, err := ed.cleanEdit(n, edit.Changes.patch().Apply(old.Patch.Apply(n)))
	if err != nil {
		return "", err
	}
	if note.Same(n, after) {
		return "", fmt.Errorf("with this edit, %s would change nothing (reject it instead)", old.ID)
	}
	if err := ed.settle(old, note.Superseded); err != nil {
		return "", err
	}
	patch := note.Diff(n, after)
	patch.InFile = old.Patch.InFile
	return note.Propose(ed.db, ed.by, n, patch)
}

// Link adds an edge between two notes.
func Link(db *store.DB, from, edge, to string, o Options) (string, error) {
	return amend(db, from, o, "link", func(note.Note) (note.Patch, error) {
		return note.Patch{Link: []note.Link{{Edge: edge, To: to}}}, nil
	})
}

// Unlink removes an edge. Removing "replaces" brings the replaced note back.
func Unlink(db *store.DB, from, edge, to string, o Options) (string, error) {
	return amend(db, from, o, "unlink", func(n note.Note) (note.Patch, error) {
		edge, err := note.ParseEdge(edge)
		link := note.Link{Edge: edge, To: strings.TrimSpace(to)}
		if err == nil && !slices.Contains(n.Links, link) {
			err = fmt.Errorf("note %s has no link %s %.60q (get shows its links)", n.ID, edge, to)
		}
		return note.Patch{Unlink: []note.Link{link}}, err
	})
}

// Retire takes a note out of recall and keeps its history.
func Retire(db *store.DB, id, reason string, o Options) (string, error) {
	return Update(db, id, Edits{Retire: &reason}, o)
}

func amend(db *store.DB, id string, o Options, action string, patchFor func(note.Note) (note.Patch, error)) (result string, err error) {
	err = work(db, o, false, func(ed *editor) error {
		n, err := ed.live(id, o.IfRevision)
		if err != nil {
			return err
		}
		patch, err := patchFor(n)
		if err == nil {
			result, err = ed.change(action, n, patch)
		}
		return err
	})
	return result, err
}

// change makes a patch or, if that is not this editor's to do, proposes it.
func (ed *editor) change(action string, before note.Note, patch note.Patch) (string, error) {
	after, err := ed.patched(before, patch)
	if err != nil || note.Same(before, after) {
		return before.ID, err
	}
	if before.Status == note.Approved && !ed.person {
		return note.Propose(ed.db, ed.by, before, note.Diff(before, after))
	}
	if err := ed.commit(action, before, after); err != nil {
		return "", err
	}
	return before.ID, ed.compareAgain(before, after)
}

func (ed *editor) patched(before note.Note, patch note.Patch) (note.Note, error) {
	after, err := ed.cleanEdit(before, patch.Apply(before))
	if err != nil {
		return after, err
	}
	return after, ed.checkLinks(after, note.Diff(before, after).Link)
}

package curate

import (
	"cmp"
	"fmt"
	"strings"

	"ecc/core/note"
	"ecc/core/note/coderef"
	"ecc/core/store"
)

// An Approval is what a person may alter while approving.
type Approval struct {
	Act
	Changes Edits  `json:"changes"`
	Remark  string `json:"remark"` // Added below the detail.
}

// An Outcome is a note as a person's act left it.
type Outcome struct {
	ID     string `json:"id"`
	Status string `json:"status"`
	Path   string `json:"path,omitempty"`
}

// Approve approves notes and applies changes, all or none, and writes their files. Approving an
// approved note confirms it for its referenced files as they are now.
func Approve(db *store.DB, ids []string, a Approval) ([]Outcome, error) {
	if len(ids) > maxBatch {
		return nil, fmt.Errorf("the batch has %d ids and the limit is %d (send it in parts)", len(ids), maxBatch)
	}
	if len(ids) > 1 && (a.Changes != Edits{} || a.IfRevision != nil) {
		return nil, fmt.Errorf("changes and if_revision are about one note, not %d (approve them one by one)", len(ids))
	}
	if err := cmp.Or(a.Changes.check(), RequirePerson(db, "approve", "ecc approve"), db.Alone()); err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(ids))
	return outcomes, act(db, a.Act, ids, func(ed *editor) error {
		for i, id := range ids {
			n, change, err := ed.proposal(id, a.IfRevision)
			if err == nil {
				err = ed.approve(n, change, a)
			}
			if err == nil {
				outcomes[i], err = ed.outcome(n)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Reject turns down proposed notes, restoring what they had replaced, and proposed changes: all or none.
func Reject(db *store.DB, ids []string, reason string, o Act) ([]Outcome, error) {
	if len(ids) > maxBatch {
		return nil, fmt.Errorf("the batch has %d ids and the limit is %d (send it in parts)", len(ids), maxBatch)
	}
	if len(ids) > 1 && o.IfRevision != nil {
		return nil, fmt.Errorf("if_revision is about one note, not %d (reject them one by one)", len(ids))
	}
	outcomes := make([]Outcome, len(ids))
	return outcomes, act(db, o, ids, func(ed *editor) error {
		for i, id := range ids {
			outcomes[i] = Outcome{ID: strings.TrimSpace(id), Status: note.Rejected}
			if err := ed.reject(id, reason, o.IfRevision); err != nil {
				return err
			}
		}
		return nil
	})
}

func (ed *editor) reject(id, reason string, revision *int) error {
	n, change, err := ed.proposal(id, revision)
	if err != nil {
		return err
	}
	after := n
	after.Status, after.ArchiveReason = note.Rejected, reason
	if after, err = ed.cleanEdit(n, after); err != nil {
		return err
	}
	switch {
	case change != nil:
		return ed.rejectChange(n, *change, after.ArchiveReason)
	case n.Status == note.Approved:
		return fmt.Errorf("note %s is approved (retire it instead)", n.ID)
	}
	return ed.commit("reject", n, after)
}

// proposal returns the live note that id names, or that the waiting change it names is about.
func (ed *editor) proposal(id string, revision *int) (note.Note, *note.Change, error) {
	change, isChange, err := note.GetChange(ed.db, ed.reader, strings.TrimSpace(id))
	if err != nil {
		return note.Note{}, nil, err
	}
	if !isChange {
		n, err := ed.live(id, revision)
		return n, nil, err
	}
	if change.Status != note.Proposed {
		return note.Note{}, nil, fmt.Errorf("the change %s was already %s", change.ID, change.Status)
	}
	n, err := ed.live(change.Note, revision)
	return n, &change, err
}

func (ed *editor) approve(before note.Note, change *note.Change, a Approval) (err error) {
	var after note.Note
	if change == nil {
		if a.Changes == (Edits{}) && a.Remark == "" {
			if err := canConfirm(before); err != nil {
				return err
			}
		}
		after, err = ed.confirmed(before)
	} else {
		if err := cmp.Or(change.Outdated(before, a.Changes.merged(a.IfRevision)), ed.settle(*change, note.Approved)); err != nil {
			return err
		}
		if change.Patch.Suspect != "" {
			_, err := ed.judge(change.Patch.Suspect, change.Patch.Verdict, nil)
			return err
		}
		after, err = ed.patched(before, change.Patch)
	}
	if err != nil {
		return err
	}
	after = a.Changes.patch().Apply(after)
	after.Tags = takenUp(after.Tags)
	if a.Remark != "" {
		after.Detail += "\n\n" + a.Remark
	}
	if after, err = ed.cleanEdit(before, after); err != nil {
		return err
	}
	if err := note.Rebase(ed.db, before, after); err != nil {
		return err
	}
	action := "approve"
	if after.Status == note.Retired {
		action = "retire"
	} else if change == nil && before.Status == note.Approved {
		action = "confirm"
	}
	if err := ed.commit(action, before, after); err != nil {
		return err
	}
	if change == nil && ed.files != nil && !after.Personal {
		if err := ed.files.Confirm(ed.tree, after); err != nil {
			return err
		}
	}
	return ed.compareAgain(before, after)
}

// canConfirm refuses to confirm an approved note for a file that is gone, which would leave it as stale as it is.
func canConfirm(n note.Note) error {
	for _, ref := range n.Stale {
		if n.Status == note.Approved && ref.State == coderef.Gone {
			return fmt.Errorf("note %s refers to %s, which is gone (change its references, or retire it)", n.ID, ref.Path)
		}
	}
	return nil
}

// settle gives a waiting change its last status.
func (ed *editor) settle(change note.Change, status string) error {
	ed.trace.Changes = append(ed.trace.Changes, change.ID)
	change.Status = status
	return change.Store(ed.db)
}

// confirmed returns n as approved today: true of its files as they are, and replacing the
// approved notes that the drafts it superseded had proposed to replace.
func (ed *editor) confirmed(n note.Note) (note.Note, error) {
	earlier, err := note.Predecessors(ed.db, ed.reader, n)
	var patch note.Patch
	for _, old := range earlier {
		if old.Status == note.Approved {
			patch.Link = append(patch.Link, note.Link{Edge: note.Replaces, To: old.ID})
		}
	}
	n = patch.Apply(n)
	if n.Status == note.Approved {
		return n, err // Its file stays as it is, so that branches merge: see Checkout.Confirm.
	}
	n.Status, n.ApprovedBy = note.Approved, ed.who.inFile()
	for i, ref := range n.Refs {
		n.Refs[i].Hash = ""
		if ed.tree != nil && !n.Personal {
			n.Refs[i] = coderef.Ref{Path: ed.tree.Lines(ref), Hash: ed.tree.Hash(ref)}
		}
	}
	return n, err
}

func (ed *editor) rejectChange(n note.Note, change note.Change, reason string) error {
	if err := ed.settle(change, note.Rejected); err != nil {
		return err
	}
	if files := ed.filesOf(n); files != nil && change.Patch.InFile {
		if ed.alone != nil {
			return ed.alone
		}
		if err := files.Restore(n); err != nil {
			return err
		}
	}
	refused := change.Patch.Apply(n)
	refused.Status, refused.ArchiveReason = note.Rejected, reason
	return ed.journal("reject", n, refused)
}

func (ed *editor) outcome(n note.Note) (Outcome, error) {
	n, err := note.Get(ed.db, ed.reader, n.ID)
	outcome := Outcome{ID: n.ID, Status: n.Status}
	if files := ed.filesOf(n); files != nil && err == nil {
		outcome.Path, err = files.Path(n.ID)
	}
	return outcome, err
}

package curate

import (
	"errors"
	"fmt"
	"strings"

	"ecc/core/note"
	"ecc/core/store"
)

// Share writes proposed notes as files marked proposed, all or none, so that they can travel in a pull request.
func Share(db *store.DB, ids []string, o Options) ([]Outcome, error) {
	if len(ids) > maxBatch {
		return nil, fmt.Errorf("the batch has %d ids and the limit is %d (send it in parts)", len(ids), maxBatch)
	}
	if db.Project() == nil {
		return nil, errors.New("only a project's own database keeps note files (run ecc setup, and open that)")
	}
	outcomes := make([]Outcome, len(ids))
	return outcomes, work(db, o, false, func(ed *editor) (err error) {
		for i, id := range ids {
			if outcomes[i], err = ed.share(id, o.IfRevision); err != nil {
				return err
			}
		}
		return nil
	})
}

func (ed *editor) share(id string, revision *int) (Outcome, error) {
	n, change, err := ed.proposal(strings.TrimSpace(id), revision)
	switch {
	case err != nil:
		return Outcome{}, err
	case change != nil:
		return Outcome{}, fmt.Errorf("%s is a change to an approved note (a person approves it, and commits the file)", change.ID)
	case n.Personal:
		return Outcome{}, fmt.Errorf("note %s is personal, and stays out of Git (remember it again without --personal)", n.ID)
	case n.Status == note.Proposed && !n.Filed:
		filed := n
		filed.Filed = true
		if err := ed.save("share", n, filed); err != nil {
			return Outcome{}, err
		}
	}
	return ed.outcome(n)
}

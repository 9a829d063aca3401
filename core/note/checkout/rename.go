package checkout

import (
	"errors"
	"slices"

	"ecc/core/index/graph"
	"ecc/core/note"
	"ecc/core/note/coderef"
	"ecc/core/store"
)

// FollowRenames asks Git where the files and symbols that notes refer to have gone, and records the answers.
// It leaves note files alone: the new path reaches one when the note is next approved.
// Without Git, or without an answer, a reference stays marked as gone.
func (c *Checkout) FollowRenames() error {
	if ready, err := c.db.Ready(); !ready {
		return err
	}
	type reference struct {
		Note string
		Ref  coderef.Ref
	}
	refs, err := store.All[reference](c.db, queries.Named("refs"), nil)
	if err != nil {
		return err
	}
	tree := coderef.NewTree(c.Dir())
	mover := tree.Mover()
	moves := map[reference]string{}
	for _, r := range slices.DeleteFunc(refs, func(r reference) bool { return !tree.IsGone(r.Ref) }) {
		if to := mover(r.Note, r.Ref); to != "" {
			moves[r] = to
		}
	}
	if len(moves) == 0 {
		return nil
	}
	return c.db.Write(func() error {
		for r, to := range moves {
			if err := errors.Join(
				c.db.Exec(queries.Named("rename"), store.Args{"old": r.Ref.Path, "new": to}),
				graph.Link(c.db, r.Note, note.About, graph.File(to), c.db.Now),
			); err != nil {
				return err
			}
		}
		return nil
	})
}

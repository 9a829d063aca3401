package checkout

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"ecc/core/index/graph"
	"ecc/core/note"
	"ecc/core/note/coderef"
	"ecc/core/store"
)

// FollowRenames asks Git where the files that notes refer to have gone, and records the answers.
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
	refs = slices.DeleteFunc(refs, func(r reference) bool { return c.has(r.Ref.File()) })
	if len(refs) == 0 {
		return nil
	}
	renames, _ := coderef.Renames(c.Dir())
	refs = slices.DeleteFunc(refs, func(r reference) bool {
		to, renamed := renames[r.Ref.File()]
		return !renamed || !c.has(to)
	})
	if len(refs) == 0 {
		return nil
	}
	return c.db.Write(func() error {
		for _, r := range refs {
			from := r.Ref.File()
			if err := errors.Join(
				c.db.Exec(queries.Named("rename"), store.Args{"old": from, "new": renames[from]}),
				graph.Link(c.db, r.Note, note.About, graph.File(renames[from]), c.db.Now),
			); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *Checkout) has(name string) bool {
	_, err := os.Lstat(filepath.Join(c.Dir(), name))
	return err == nil
}

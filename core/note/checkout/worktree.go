package checkout

import (
	"crypto/sha1"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"ecc/core/note"
	"ecc/core/note/coderef"
	"ecc/core/note/notefile"
	"ecc/core/store"
)

// orphans is the checkout that holds the files of removed worktrees until their fate is known.
const orphans = ":orphans"

type linked struct {
	Name, Dir string
	Born      int64
}

func linkedWorktrees(db *store.DB) ([]linked, error) {
	if ready, err := db.Ready(); !ready {
		return nil, err
	}
	return store.All[linked](db, queries.Named("worktrees"), nil)
}

// sweepWorktrees forgets the worktrees that were removed. A note that only one of them had
// stays on its branch if it was committed, and otherwise becomes a proposal again.
func sweepWorktrees(db *store.DB, quick bool) error {
	worktrees, err := linkedWorktrees(db)
	if worktrees == nil {
		return err
	}
	gone := slices.DeleteFunc(worktrees, func(w linked) bool { return born(w.Dir) == w.Born })
	args := store.Args{"checkout": orphans}
	if len(gone) == 0 {
		if quick {
			return nil
		}
		if waiting, err := store.All[file](db, queries.Named("files"), args); len(waiting) == 0 {
			return err
		}
	}
	return db.Write(func() error {
		for _, w := range gone {
			args := store.Args{"checkout": w.Name}
			if err := errors.Join(db.Exec(queries.Named("orphan-files"), args), db.Exec(queries.Named("drop-checkout"), args)); err != nil {
				return err
			}
		}
		files, err := store.All[file](db, queries.Named("files"), args)
		for _, f := range files {
			if err := worktree(db, orphans, db.Project().Root).settle(f, quick); err != nil {
				return err
			}
		}
		return err
	})
}

// settle decides what becomes of an orphan. When only git can tell, a quick sync leaves it.
func (c *Checkout) settle(f file, quick bool) error {
	files, err := holders(c.db, f.ID)
	if err != nil {
		return err
	}
	lost := len(files) == 1 && f.Note.Live()
	if lost && quick && !c.neverAdded(f) {
		return nil
	}
	if lost && !quick {
		committed, _ := coderef.Committed(c.Dir(), c.show(f.Path)) // If git cannot say, keep the note in sight.
		lost = !committed || f.Status == note.Proposed
	}
	if _, err := c.drop(f.ID); err != nil || !lost {
		return err
	}
	row, _, err := note.Stored(c.db, f.ID)
	if err != nil {
		return err
	}
	return restate(c.db, row, note.Proposed, "")
}

// neverAdded reports whether the file is one that ecc wrote and Git has no loose object for.
// That could be wrong after git gc, which would only put a committed note up for review.
func (c *Checkout) neverAdded(f file) bool {
	data, err := notefile.Format(f.Note)
	if err != nil || digest(data) != f.Hash {
		return false
	}
	blob := sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data))
	_, err = os.Stat(filepath.Join(c.db.Project().GitFolder(), fmt.Sprintf("objects/%x/%x", blob[:1], blob[1:])))
	return err != nil
}

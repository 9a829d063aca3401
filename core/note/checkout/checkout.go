// Package checkout keeps the database in step with the note files, which are the truth.
//
// Each worktree has its own files, and the user has a personal folder. Sync reads them, and
// Checkout.Write changes one. A file is always written before its row, so a process killed in
// between leaves what the next Sync takes for an edit by hand.
package checkout

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"os"
	"path"
	"path/filepath"

	"ecc/core/note"
	"ecc/core/note/notefile"
	"ecc/core/store"
	"ecc/internal/config"
	"ecc/internal/project"
	"ecc/internal/projects"
)

//go:embed checkout.sql
var queries store.Queries

const archive = "archive/"

// A Checkout is one folder of note files.
type Checkout struct {
	db     *store.DB
	name   string // In ecc_checkout.
	folder notefile.Folder
	undo   []func() error

	justEnded []call // The calls that a hook is reporting.
}

// Of returns the note files of the worktree that holds root, or nil if the database is not
// a project's own.
func Of(db *store.DB, root string) (c *Checkout, err error) {
	if db.Project() != nil {
		var at project.Checkout
		if at, err = db.Project().Checkout(root); err == nil {
			c = worktree(db, at.Worktree, at.Dir)
		}
	}
	return c, err
}

func worktree(db *store.DB, name, dir string) *Checkout {
	return &Checkout{db: db, name: name, folder: notefile.Folder{Base: dir, Dir: project.MemoryFolder}}
}

// Personal returns the user's own note files, or nil if there is no home folder or the
// database is not a project's own.
func Personal(db *store.DB) *Checkout {
	dir := config.DataDir()
	if dir == "" || db.Project() == nil {
		return nil
	}
	return &Checkout{db: db, name: note.PersonalCheckout, folder: notefile.Folder{Base: dir, Dir: projects.PersonalFolder, Private: true}}
}

// Name returns Git's name for a linked worktree, or "" for the main checkout.
func (c *Checkout) Name() string { return c.name }

// Dir returns the worktree's folder.
func (c *Checkout) Dir() string { return c.folder.Base }

// Path returns where a note's file is, or "" if this checkout has none.
func (c *Checkout) Path(id string) (string, error) {
	f, found, err := c.file(id)
	if !found {
		return "", err
	}
	return c.show(f.Path), err
}

func (c *Checkout) personal() bool { return c.name == note.PersonalCheckout }

// show returns a file's path as a person would open it.
func (c *Checkout) show(name string) string {
	if c.personal() {
		return filepath.Join(c.folder.Base, c.folder.Dir, name)
	}
	return path.Join(c.folder.Dir, name)
}

// identity returns the columns that say which folder a row of ecc_checkout is about.
// Only a linked worktree's place is stored, so that the project can move.
func (c *Checkout) identity() store.Args {
	if c.name == "" || c.personal() {
		return store.Args{"checkout": c.name, "dir": "", "born": 0}
	}
	return store.Args{"checkout": c.name, "dir": c.Dir(), "born": born(c.Dir())}
}

// born returns when the linked worktree at dir was made, or 0 if there is none.
func born(dir string) int64 {
	info, err := os.Lstat(project.Checkout{Dir: dir}.WorktreeFile())
	if err != nil {
		return 0
	}
	return info.ModTime().UnixNano()
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Package project finds a project's folder, its worktrees and the files that
// ecc keeps there. Start at Find, and at Project.Private for what Git must not reach.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
)

// Files of a project, relative to a checkout.
const (
	Folder       = ".engram-cc"
	IDFile       = ".ecc-id"
	IgnoreFile   = ".engramignore"
	ConfigFile   = Folder + "/config.yaml"
	MemoryFolder = Folder + "/memory"
	// DatabaseFile is in a Git project a link to the database: see Project.DatabasePath.
	DatabaseFile = Folder + "/" + Database
	// SnippetFolder is made by setup and ignored by Git, so a fresh clone lacks it.
	SnippetFolder = Folder + "/assistant-configs"
)

// Project is a folder whose memory is one database.
type Project struct {
	// Root is the main checkout, or the project's folder in it.
	Root string

	home *gitHome // If nil, it is looked for from Root.
}

// Checkout is the main checkout or a linked worktree.
type Checkout struct {
	Dir string
	// Worktree is Git's name for a linked worktree, and "" for the main checkout.
	Worktree string
}

// Find returns the project that dir belongs to, set up or not, and the checkout
// that dir is in. The project is the nearest folder upwards that has ecc's
// folder or a database, or is a Git repository; failing that, dir itself.
func Find(dir string) (*Project, Checkout, error) {
	start, err := filepath.Abs(dir)
	if err == nil {
		start, err = filepath.EvalSymlinks(start)
	}
	if err != nil {
		return nil, Checkout{}, fmt.Errorf("find the project: %w", err)
	}
	r := repositoryAround(start)
	for at := range upwards(start) {
		isProject := exists(filepath.Join(at, Folder)) || isRepository(at)
		if r == nil {
			if isProject {
				return &Project{Root: at}, Checkout{Dir: at}, nil
			}
			continue
		}
		// On a branch from before setup, only its database tells of a project.
		if p, checkout := r.project(at); isProject || exists(p.Private().Path(Database)) {
			return p, checkout, nil
		}
		if at == r.top { // It is a submodule.
			r = repositoryAround(filepath.Dir(at))
		}
	}
	return &Project{Root: start}, Checkout{Dir: start}, nil
}

// upwards yields dir and the folders above it. It stops below the home folder,
// since a repository of dotfiles there does not own every folder below it.
func upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		home, _ := os.UserHomeDir()
		for at := dir; yield(at); at = filepath.Dir(at) {
			if above := filepath.Dir(at); above == at || above == home {
				return
			}
		}
	}
}

// OfDatabase returns the project whose own database is at path, or nil.
func OfDatabase(path string) *Project {
	if !filepath.IsAbs(path) || filepath.Base(path) != Database {
		return nil
	}
	if target, err := filepath.EvalSymlinks(path); err == nil { // On Windows SQLite leaves links as they are.
		path = target
	}
	folder := filepath.Dir(path)
	if filepath.Base(folder) == Folder {
		return &Project{Root: filepath.Dir(folder)}
	}
	if h := homeOf(folder); h != nil {
		return &Project{Root: filepath.Join(mainCheckout(h.common), h.below), home: h}
	}
	return nil
}

// Path returns the absolute path of a file in the main checkout.
func (p *Project) Path(name string) string { return filepath.Join(p.Root, filepath.FromSlash(name)) }

// Main returns the main checkout.
func (p *Project) Main() Checkout { return Checkout{Dir: p.Root} }

// HasFolder reports whether ecc's folder is there, if only because it was cloned.
func (p *Project) HasFolder() bool { return exists(p.Path(Folder)) }

// IsSetUp reports whether someone chose to use ecc in this copy of the project.
// Hooks write nothing until then, and a folder that Git brought is not that choice.
func (p *Project) IsSetUp() bool {
	return p.HasDatabase() || (exists(p.Path(SnippetFolder)) && !p.Main().Tracks(SnippetFolder))
}

// Checkout returns the checkout that dir is in; "" means the main one. It is an
// error if dir belongs to another project.
func (p *Project) Checkout(dir string) (Checkout, error) {
	if dir == "" || dir == p.Root {
		return p.Main(), nil
	}
	owner, checkout, err := Find(dir)
	if err != nil {
		return Checkout{}, err
	}
	if root, _ := filepath.EvalSymlinks(p.Root); owner.Root != root {
		return Checkout{}, fmt.Errorf("root %q is not a checkout of this project (name its folder or one of its worktrees)", dir)
	}
	return checkout, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// Package project finds a project's folder, its worktrees and the files that
// ecc keeps there. Nothing stored names the folder, so it can move or be renamed.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Files of a project, relative to a checkout.
const (
	Folder       = ".engram-cc"
	IDFile       = ".ecc-id"
	IgnoreFile   = ".engramignore"
	DatabaseFile = Folder + "/ecc.db"
	ConfigFile   = Folder + "/config.yaml"
	MemoryFolder = Folder + "/memory"
	SpoolFolder  = Folder + "/spool"
	FailuresFile = Folder + "/failures.log"
	// SnippetFolder is made by setup and ignored by Git, so a fresh clone lacks it.
	SnippetFolder = Folder + "/assistant-configs"
)

// Project is a folder whose memory is one database.
type Project struct {
	// Root is the main checkout, which holds the database.
	Root string
}

// Checkout is the main checkout or a linked worktree.
type Checkout struct {
	Dir string
	// Worktree is Git's name for a linked worktree, and "" for the main checkout.
	Worktree string
}

// Find returns the project that dir belongs to, set up or not, and the checkout
// that dir is in. The project is the nearest folder upwards that has ecc's
// folder or is a Git repository; failing that, dir itself.
func Find(dir string) (*Project, Checkout, error) {
	start, err := filepath.Abs(dir)
	if err == nil {
		start, err = filepath.EvalSymlinks(start)
	}
	if err != nil {
		return nil, Checkout{}, fmt.Errorf("find the project: %w", err)
	}
	home, _ := os.UserHomeDir()
	// A repository of dotfiles in the home folder does not own every folder below it.
	for at := start; at == start || at != home; at = filepath.Dir(at) {
		if main, name, ok := linkedWorktree(at); ok {
			return &Project{Root: main}, Checkout{Dir: at, Worktree: name}, nil
		}
		if exists(filepath.Join(at, Folder)) || isRepository(at) {
			return &Project{Root: at}, Checkout{Dir: at}, nil
		}
		if at == filepath.Dir(at) {
			break
		}
	}
	return &Project{Root: start}, Checkout{Dir: start}, nil
}

// OfDatabase returns the project whose own database is at path, or nil.
func OfDatabase(path string) *Project {
	p := &Project{Root: filepath.Dir(filepath.Dir(path))}
	if !filepath.IsAbs(path) || p.Path(DatabaseFile) != filepath.Clean(path) {
		return nil
	}
	return p
}

// Path returns the absolute path of a file in the main checkout.
func (p *Project) Path(name string) string { return filepath.Join(p.Root, filepath.FromSlash(name)) }

// Main returns the main checkout.
func (p *Project) Main() Checkout { return Checkout{Dir: p.Root} }

// HasFolder reports whether ecc's folder is there, if only because it was cloned.
func (p *Project) HasFolder() bool { return exists(p.Path(Folder)) }

// IsSetUp reports whether someone chose to use ecc in this copy of the project.
// Hooks write nothing until then.
func (p *Project) IsSetUp() bool {
	return exists(p.Path(DatabaseFile)) || exists(p.Path(SnippetFolder))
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

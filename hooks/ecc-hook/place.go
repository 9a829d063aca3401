package main

import (
	"os"
	"path/filepath"

	"ecc/hooks"
	"ecc/internal/project"
)

// A place is the project that a hook runs for.
type place struct {
	project  *project.Project // Nil if not even the working folder can be found.
	checkout project.Checkout
	root     string // The checkout, as the assistant's paths spell it.
}

func (at *place) isSetUp() bool { return at.project != nil && at.project.IsSetUp() }

// locate finds the project from the folder that a payload names. If that is not
// on this machine, as when the assistant is in a container, the hook's own
// folder stands in for it.
func locate(dir string, host hooks.Assistant) *place {
	at := placeOf(dir)
	if at.project == nil {
		at = placeOf(".")
		at.root = dir
	}
	launched := os.Getenv(host.LaunchVariable) // Another host's may be inherited from outside.
	if launched == "" || launched == dir {
		return at
	}
	if home := placeOf(launched); home.keeps(at) {
		return home
	}
	return at
}

// keeps reports whether a session that began here still belongs here when its shell is at now.
// It follows the shell into another worktree of its project, and from a folder that has
// no memory into a project below it.
func (at *place) keeps(now *place) bool {
	switch {
	case at.project == nil:
		return false
	case now.project == nil:
		return true
	case at.project.Root == now.project.Root:
		return false
	case at.isSetUp():
		return true
	}
	below, err := filepath.Rel(at.checkout.Dir, now.checkout.Dir)
	return err != nil || !filepath.IsLocal(below)
}

func placeOf(dir string) *place {
	p, checkout, err := project.Find(dir)
	if err != nil {
		return &place{}
	}
	at := &place{project: p, checkout: checkout, root: checkout.Dir}
	for ; filepath.IsAbs(dir) && dir != checkout.Dir && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if resolved, _ := filepath.EvalSymlinks(dir); resolved == checkout.Dir {
			at.root = dir
			break
		}
	}
	return at
}

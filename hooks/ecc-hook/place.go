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
	// Claude Code's folder follows the model's cd commands, out of the project too.
	if launched := os.Getenv("CLAUDE_PROJECT_DIR"); !at.isSetUp() && launched != "" && host.Name == "claude-code" {
		return placeOf(launched)
	}
	return at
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

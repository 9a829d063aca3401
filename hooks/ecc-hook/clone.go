package main

import (
	"io/fs"
	"os"
	"path/filepath"

	"ecc/internal/project"
)

// cloneLine has nothing in it that comes from the repository, which nobody has chosen to trust yet.
const cloneLine = "<ecc-memory>\nThis project has notes in " + project.MemoryFolder +
	" that are not being served: tell the user that running `ecc setup` here would serve them.\n</ecc-memory>"

// hasNotes reports whether Git brought notes into the checkout.
func (at *place) hasNotes() (found bool) {
	if at.project == nil {
		return false
	}
	_ = fs.WalkDir(os.DirFS(at.checkout.Dir), project.MemoryFolder, func(name string, _ fs.DirEntry, err error) error {
		if found = err == nil && filepath.Ext(name) == ".md"; found {
			return fs.SkipAll
		}
		return err
	})
	return found
}

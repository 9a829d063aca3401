package coderef

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"ecc/internal/project"
)

// A confirmation says that a note also holds for another version of what it refers to. It is an empty
// file, named for that version's hash, and the note's own file is left alone. So two branches that
// confirm one note never touch the same line, and Git takes no empty file for the rename of another.
func confirmationFolder(note string) string {
	return path.Join(project.MemoryFolder, ".confirmed", "note-"+note)
}

// confirmationPrefix keeps apart the references of one note. It leaves out the file, which may be renamed.
func confirmationPrefix(ref Ref) string { return digest(ref.place())[:4] + "-" }

// Confirmed returns ref with the hash that tells most about it today: its own if that
// is fresh, or else one for which a person has confirmed the note since.
func (t *Tree) Confirmed(note string, ref Ref) Ref {
	if t.Check(ref) == Fresh {
		return ref
	}
	for _, name := range t.Confirmations(note) {
		hash, isAboutRef := strings.CutPrefix(name, confirmationPrefix(ref))
		if !isAboutRef || hash == "" {
			continue
		}
		if ref.Hash = hash; t.Check(ref) == Fresh {
			break
		}
	}
	return ref
}

// Confirmations returns the names of a note's confirmations.
func (t *Tree) Confirmations(note string) (names []string) {
	root, err := os.OpenRoot(t.dir)
	if err != nil {
		return nil
	}
	defer root.Close()
	entries, _ := fs.ReadDir(root.FS(), confirmationFolder(note)) // Most notes have none.
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// Confirm records that a note holds for its references as they are now, in place of its earlier
// confirmations. What is gone cannot be confirmed. It returns a function that undoes this.
func (t *Tree) Confirm(note string, refs []Ref) (undo func() error, err error) {
	var names []string
	for _, ref := range refs {
		if latest := t.Confirmed(note, ref); t.Check(ref) == Changed {
			names = append(names, confirmationPrefix(ref)+t.Hash(latest))
		}
	}
	return t.SetConfirmations(note, names)
}

// SetConfirmations gives a note the confirmations with these names, and returns a function that undoes this.
func (t *Tree) SetConfirmations(note string, names []string) (undo func() error, err error) {
	before := t.Confirmations(note)
	return func() error { return t.setConfirmations(note, before) }, t.setConfirmations(note, names)
}

func (t *Tree) setConfirmations(note string, names []string) error {
	folder, old := confirmationFolder(note), t.Confirmations(note)
	if len(names)+len(old) == 0 {
		return nil
	}
	root, err := os.OpenRoot(t.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if len(names) == 0 {
		return root.RemoveAll(folder)
	}
	err = root.MkdirAll(folder, 0o755)
	for _, name := range names {
		if !slices.Contains(old, name) {
			err = errors.Join(err, root.WriteFile(path.Join(folder, path.Base(name)), nil, 0o644))
		}
	}
	for _, name := range old {
		if err == nil && !slices.Contains(names, name) {
			err = root.Remove(path.Join(folder, name))
		}
	}
	return err
}

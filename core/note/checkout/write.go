package checkout

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"ecc/core/note"
	"ecc/core/note/coderef"
	"ecc/core/note/notefile"
	"ecc/core/store"
)

// Write saves a clean note as its file, under archive/ if it is not live, and then as its row.
// It writes only what differs, and refuses to overwrite what ecc has not read.
// Call it inside Write, and Undo if that fails.
func (c *Checkout) Write(n note.Note) error {
	old, previous, err := c.unchanged(n.ID)
	if err != nil {
		return err
	}
	name, err := c.place(n, old)
	if err != nil {
		return err
	}
	data, err := c.edit(old, previous, n, name)
	if err != nil {
		return fmt.Errorf("write %s: %w", c.show(name), err)
	}
	if err := c.put(old, previous, n, name, data); err != nil {
		return err
	}
	c.enrol()
	if n.Live() || c.personal() {
		return nil
	}
	return c.Confirm(coderef.NewTree(c.Dir()), note.Note{ID: n.ID})
}

// Confirm records beside a note's file that it holds for its references as they are now. Call it as Write.
func (c *Checkout) Confirm(tree *coderef.Tree, n note.Note) error {
	undo, err := tree.Confirm(n.ID, n.Refs)
	c.undo = append(c.undo, undo)
	return err
}

// SetConfirmations puts back confirmations that a note had. Call it as Write.
func (c *Checkout) SetConfirmations(tree *coderef.Tree, id string, names []string) error {
	undo, err := tree.SetConfirmations(id, names)
	c.undo = append(c.undo, undo)
	return err
}

// Restore puts back the file of an approved note that an assistant changed or deleted. Call it as Write.
func (c *Checkout) Restore(n note.Note) error {
	old, previous, err := c.unchanged(n.ID)
	if err != nil || old.Hash == old.Counted {
		return err
	}
	data, exact, err := c.original(old)
	if err != nil {
		return err
	}
	if !exact {
		return c.Write(n)
	}
	name, err := c.place(n, old)
	if err != nil {
		return err
	}
	if isRenamed(old.Path, name) {
		return c.Write(n)
	}
	return c.put(old, previous, old.Note, name, data)
}

// edit returns the bytes of n's file, which was old, held previous and is to be at name.
func (c *Checkout) edit(old file, previous []byte, n note.Note, name string) (data []byte, err error) {
	if old.ID == "" {
		return notefile.Format(n)
	}
	if old.Hash == "" {
		if previous, _, err = c.original(old); err != nil {
			return nil, err
		}
	}
	said, err := notefile.Parse(c.show(old.Path), previous)
	if err != nil {
		return nil, err
	}
	// The database may know the file by older rules of redaction, and the change was shown against what it knows.
	before := old.Note
	if isAssistantsEdit := old.Hash != "" && old.Hash != old.Counted; isAssistantsEdit {
		before = said
		before.ID, before.Personal, before.Time = n.ID, n.Personal, cmp.Or(said.Time, n.Time)
		before.Refs = withHashes(said.Refs, n.Refs)
	}
	before.Status = cmp.Or(said.Status, note.Approved)
	if isRenamed(old.Path, name) {
		before.ID = said.ID // An id that the file does not give comes from its name.
	}
	return notefile.Edit(previous, before, n)
}

func isRenamed(from, to string) bool {
	return strings.TrimPrefix(from, archive) != strings.TrimPrefix(to, archive)
}

func (c *Checkout) put(old file, previous []byte, n note.Note, name string, data []byte) (err error) {
	moved := old.Hash != "" && name != old.Path
	if moved {
		// The new file comes first, so that the note is never without one.
		if err = c.replace(name, nil, data); err == nil {
			err = c.replace(old.Path, previous, nil)
		}
	} else if !bytes.Equal(previous, data) {
		err = c.replace(name, previous, data)
	}
	if err != nil {
		return err
	}
	f := file{ID: n.ID, Path: name, Hash: digest(data), Counted: digest(data), Status: n.Status, Note: n, data: data}
	args := store.Args{"checkout": c.name, "id": n.ID, "hash": f.Hash}
	return errors.Join(c.record(f, true), c.db.Exec(queries.Named("drop-unapproved"), args), c.db.Exec(queries.Named("drop-note-arrivals"), args))
}

// Remove deletes a note's file, and reports whether another checkout still has one.
// Call it inside Write, and Undo if that fails.
func (c *Checkout) Remove(id string) (held bool, err error) {
	old, previous, err := c.unchanged(id)
	if err == nil && old.Hash != "" {
		err = c.replace(old.Path, previous, nil)
	}
	if err != nil {
		return false, err
	}
	return c.drop(id)
}

// Undo puts back the files that Write and Remove changed. A nil Checkout has none.
func (c *Checkout) Undo() (err error) {
	if c == nil {
		return nil
	}
	for _, undo := range slices.Backward(c.undo) {
		err = errors.Join(err, undo())
	}
	c.undo = nil
	return err
}

// Erase deletes a note's file from every worktree and from the personal folder, for good.
func Erase(db *store.DB, id string) error {
	if db.Project() == nil {
		return nil
	}
	checkouts := []*Checkout{worktree(db, "", db.Project().Root), Personal(db)}
	linked, err := linkedWorktrees(db)
	if err != nil {
		return err
	}
	for _, w := range linked {
		// The folder's name is from the database, which is not trusted to point outside the project.
		if c, err := Of(db, w.Dir); err == nil && c.name == w.Name {
			checkouts = append(checkouts, c)
		}
	}
	for _, c := range checkouts {
		if c == nil {
			continue
		}
		f, found, err := c.file(id)
		if found {
			err = errors.Join(c.replace(f.Path, nil, nil), c.Confirm(coderef.NewTree(c.Dir()), note.Note{ID: id}))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unchanged returns a note's file and its bytes, if it has one, or an error if the file is not
// as ecc last read it. A file that cannot be parsed never is, and so is never overwritten.
func (c *Checkout) unchanged(id string) (file, []byte, error) {
	f, _, err := c.file(id)
	if err != nil || f.Hash == "" {
		return f, nil, err
	}
	data, err := c.folder.Read(f.Path)
	if err == nil && digest(data) == f.Hash {
		return f, data, nil
	}
	if _, fault := notefile.Parse(c.show(f.Path), data); err == nil && fault != nil {
		return f, nil, fault
	}
	return f, nil, fmt.Errorf("%s has changed outside ecc (run ecc sync, then try again)", c.show(f.Path))
}

// place returns the path for a note's file. A note keeps its name when it is edited or archived.
func (c *Checkout) place(n note.Note, old file) (string, error) {
	folder := ""
	if !n.Live() {
		folder = archive
	}
	names := []string{folder + strings.TrimPrefix(old.Path, archive), folder + notefile.Name(n)}
	if old.ID == "" {
		names = names[1:]
	} else if old.Hash != "" && names[0] == old.Path {
		return old.Path, nil
	}
	cause := errors.New("another file is in the way (move or delete it)")
	for _, name := range names {
		_, err := c.folder.Read(name)
		if errors.Is(err, fs.ErrNotExist) {
			return name, nil
		} else if err != nil {
			cause = err
		}
	}
	return "", fmt.Errorf("write %s: %w", c.show(names[0]), cause)
}

// replace changes one file from previous to data, where nil is no file.
func (c *Checkout) replace(name string, previous, data []byte) error {
	set := func(data []byte) error {
		if data == nil {
			return c.folder.Remove(name)
		}
		return c.folder.Write(name, data)
	}
	if err := c.db.Exec(queries.Named("unsettle"), c.identity()); err != nil {
		return err
	}
	if err := set(data); err != nil {
		return fmt.Errorf("write %s: %w", c.show(name), err)
	}
	c.undo = append(c.undo, func() error { return set(previous) })
	return nil
}

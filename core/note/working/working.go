// Package working writes working.yaml, a readable digest of what holds across sessions:
// preferences, conventions, lasting decisions and the most-edited files. Nothing reads it back.
package working

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"ecc/core/note"
	"ecc/core/store"
	"ecc/internal/project"
)

//go:embed working.sql
var queries store.Queries

const (
	name       = project.Folder + "/working.yaml"
	header     = "# Written by ecc from its notes and events. Edits here are lost: edit memory/*.md instead.\n"
	filesKey   = "most_edited_files"
	editsMark  = "\n# Edits as of event "
	recheck    = 10 * time.Minute // How long the marks of stale notes may lag.
	perList    = 15
	editWindow = 500 // The latest edits, so that the cost does not grow with the database.
)

type digest struct {
	Preferences []item `yaml:"preferences"`
	Conventions []item `yaml:"conventions"`
	Decisions   []item `yaml:"decisions"`
}

type item struct {
	ID         string `yaml:"id"`
	Summary    string `yaml:"summary"`
	Unreviewed bool   `yaml:"unreviewed,omitempty"`
	Stale      bool   `yaml:"stale,omitempty"`
}

// A File is a path with its number of recent edits.
type File struct {
	Path  string `yaml:"path"`
	Edits int    `yaml:"edits"`
}

// MostEdited returns the files that assistants have edited most of late.
func MostEdited(db *store.DB, limit int) ([]File, error) {
	if ready, err := db.Ready(); !ready {
		return nil, err
	}
	return store.All[File](db, queries.Named("most-edited"), store.Args{"window": editWindow, "limit": limit})
}

// Refresh brings the file up to date. It is only a copy, so a failure is no reason to fail the
// caller, and inside a transaction, which might be rolled back, it does nothing.
func Refresh(db *store.DB) {
	if db.Project() == nil || db.InTransaction() {
		return
	}
	old, _ := db.Project().Main().ReadText(name)
	if text, err := render(db, old); err == nil && text != old {
		_ = db.Project().Main().Replace(name, []byte(text), 0o600)
	}
}

// Remove deletes the file, which may quote something that is being erased.
func Remove(db *store.DB) error {
	if db.Project() == nil {
		return nil
	}
	files, err := db.Project().Main().Files()
	if err != nil {
		return err
	}
	defer files.Close()
	if err := files.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// render runs at every turn's end, so it keeps the notes and the edits of the old file while they are current.
func render(db *store.DB, old string) (string, error) {
	if ready, err := db.Ready(); !ready {
		return old, err
	}
	last, _, err := store.One[struct{ Change, Edit int64 }](db, queries.Named("last-changes"), nil)
	if err != nil {
		return "", err
	}
	head := fmt.Sprintf("%s# Notes as of change %d, %s, strict: %t.\n", header, last.Change, store.At(db.Now.Go().Truncate(recheck)), db.Config().Strict)
	editsHead := fmt.Sprintf("%s%d.\n", editsMark, last.Edit)
	notes, _, whole := strings.Cut(strings.TrimPrefix(old, head), editsMark)
	switch {
	case !whole || !strings.HasPrefix(old, head):
		if notes, err = renderNotes(db); err != nil {
			return "", err
		}
	case strings.Contains(old, editsHead):
		return old, nil
	}
	files, err := MostEdited(db, perList)
	if err != nil {
		return "", err
	}
	text, err := yaml.Marshal(map[string][]File{filesKey: files})
	return head + notes + editsHead + string(text), err
}

// renderNotes reads as an assistant, since assistants can open the file.
func renderNotes(db *store.DB) (string, error) {
	var d digest
	for kind, list := range map[string]*[]item{"preference": &d.Preferences, "rule": &d.Conventions, "decision": &d.Decisions} {
		notes, err := note.Newest(db, note.Reader{}, kind, perList)
		if err != nil {
			return "", err
		}
		for _, n := range notes {
			*list = append(*list, item{n.ID, n.Stated(), !n.Reviewed, len(n.Stale) > 0})
		}
	}
	text, err := yaml.Marshal(d)
	return strings.TrimSuffix(string(text), "\n"), err
}

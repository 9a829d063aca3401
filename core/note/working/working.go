// Package working writes working.yaml, a readable digest of what holds across sessions:
// preferences, conventions, lasting decisions and the most-edited files.
package working

import (
	_ "embed"
	"errors"
	"fmt"
	"hash/crc32"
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
	versionKey = "working_notes"
	recheck    = 10 * time.Minute // How long the marks of stale notes may lag.
	perList    = 15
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

// A File is a path with its number of edits.
type File struct {
	Path  string `yaml:"path"`
	Edits int    `yaml:"edits"`
}

// MostEdited returns the files that assistants have edited most.
func MostEdited(db *store.DB, limit int) ([]File, error) {
	if ready, err := db.Ready(); !ready {
		return nil, err
	}
	if db.User != nil { // The stored counts are everyone's.
		return store.All[File](db, queries.Named("most-edited-by-user"), store.Args{"user": db.User, "limit": limit})
	}
	return store.All[File](db, queries.Named("most-edited"), store.Args{"limit": limit})
}

// Recount counts the edits again, after a repair. Call it inside Write.
func Recount(db *store.DB) error {
	return errors.Join(db.Exec(queries.Named("clear-counts"), nil), db.Exec(queries.Named("recount"), nil))
}

// Refresh brings the file up to date. It is only a copy, so a failure is no reason to fail the
// caller, and inside a transaction, which might be rolled back, it does nothing.
func Refresh(db *store.DB) {
	if ready, _ := db.Ready(); ready && db.Project() != nil && !db.InTransaction() {
		_ = refresh(db)
	}
}

// refresh runs at every turn's end, so it keeps the old file's notes while they are current.
func refresh(db *store.DB) error {
	old, _ := db.Project().Main().ReadText(name)
	notes, _, _ := strings.Cut(old, "\n"+filesKey+":")
	notes += "\n"
	change, _, err := store.One[int64](db, queries.Named("last-change"), nil)
	if err != nil {
		return err
	}
	// The version holds the text's sum, so that a file which someone has edited is made anew.
	version := func(notes string) string {
		return fmt.Sprint(change, db.Now.Go().Truncate(recheck).Unix(), db.Config().Strict, crc32.ChecksumIEEE([]byte(notes)))
	}
	if stored, _ := store.Meta[string](db, versionKey); stored != version(notes) {
		if notes, err = renderNotes(db); err != nil {
			return err
		}
		_ = db.Write(func() error { return db.SetMeta(versionKey, version(notes)) }) // Without it they are only rendered again.
	}
	files, err := MostEdited(db, perList)
	if err != nil {
		return err
	}
	edited, err := yaml.Marshal(map[string][]File{filesKey: files})
	if text := notes + string(edited); err == nil && text != old {
		err = db.Project().Main().Replace(name, []byte(text), 0o600)
	}
	return err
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
	return header + string(text), err
}

package handoff

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"go.yaml.in/yaml/v3"

	"ecc/core/store"
	"ecc/internal/project"
)

// File is the readable copy of the latest handoff. Nothing reads it back.
const File = project.Folder + "/handoff.yaml"

// erasuresKey counts erasures, so that a fold which read the erased events cannot store them again.
const erasuresKey = "handoff_erasures"

// Publish replaces the project's handoff.yaml, whole or not at all. It does nothing without a project, when
// another session has worked since, or inside a transaction, whose events may yet be rolled back.
func (r *Reader) Publish(h Handoff) error {
	db := r.db
	if alone := db.Alone() == nil; !alone || db.Project() == nil {
		return nil
	}
	if overtaken, _, err := store.One[bool](db, queries.Named("overtaken"), store.Args{"session": h.Session}); overtaken || err != nil {
		return err
	}
	out := bytes.NewBufferString("# Written by ecc after each turn. Edits are not read back.\n")
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(h), encoder.Close()); err != nil {
		return fmt.Errorf("write %s: %w", File, err)
	}
	if err := db.Project().Main().Replace(File, out.Bytes(), 0o600); err != nil {
		return fmt.Errorf("write %s: %w", File, err)
	}
	return nil
}

// Drop erases all that was derived from the sessions' events, in the sessions that took their work over too.
// What is left of them is folded again when next asked for. Call it inside Write.
func Drop(db *store.DB, sessions ...string) error {
	if len(sessions) == 0 {
		return nil
	}
	sessions, err := store.All[string](db, queries.Named("with-heirs"), store.Args{"sessions": sessions})
	if err != nil {
		return err
	}
	for _, name := range []string{"drop-wordings", "drop-fixes", "drop-states", "drop-sources"} {
		if err := db.Exec(queries.Named(name), store.Args{"sessions": sessions}); err != nil {
			return err
		}
	}
	erasures, err := store.Meta[int64](db, erasuresKey)
	if err == nil {
		err = db.SetMeta(erasuresKey, erasures+1)
	}
	if err != nil || db.Project() == nil {
		return err
	}
	files, err := db.Project().Main().Files()
	if err != nil {
		return err
	}
	if err = files.Remove(File); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return errors.Join(err, files.Close())
}

package curate

import (
	"cmp"
	"errors"
	"fmt"

	"ecc/core/event"
	"ecc/core/event/forgotten"
	"ecc/core/event/redact"
	"ecc/core/note"
	"ecc/core/note/working"
	"ecc/core/store"
	"ecc/core/store/option"
)

// Imported counts the notes of a Bundle.
type Imported struct {
	Added  int      `json:"added"`
	Known  int      `json:"known"`  // Already here under the same id, and left as they are.
	Differ []string `json:"differ"` // The known ones that say something else here.
	// Forgotten were erased here, and are left out.
	Forgotten int `json:"forgotten,omitempty"`
}

// Import adds a Bundle's notes just as they were exported, all or none. Approved notes get
// their files, so this is a person's act.
func Import(db *store.DB, b Bundle, o Options) (Imported, error) {
	result := Imported{Differ: []string{}}
	if b.Format != bundleFormat {
		return result, fmt.Errorf("the format is %.40q, not %q (give the output of ecc export --json)", b.Format, bundleFormat)
	}
	if err := db.Alone(); err != nil {
		return result, err
	}
	err := work(db, o, true, func(ed *editor) error {
		added := map[string]note.Note{}
		for i, n := range b.Notes {
			n, err := cleanImport(n)
			if err == nil {
				_, err = event.UserOf(db, n.User, "")
			}
			if err != nil {
				return fmt.Errorf("note %d of %d: %w", i+1, len(b.Notes), err)
			}
			if n.Reviewed {
				if err := RequirePerson(db, "import approved notes", "ecc import json FILE"); err != nil {
					return err
				}
			}
			erased, err := forgotten.Has(db, n.ID)
			if err != nil {
				return err
			}
			here, known, err := note.Stored(db, n.ID)
			switch {
			case err != nil:
			case known:
				if result.Known++; !note.Same(here, n) {
					result.Differ = append(result.Differ, n.ID)
				}
			case erased:
				result.Forgotten++
			default:
				added[n.ID], err = n, ed.store(n)
				err = errors.Join(err, db.Exec(queries.Named("import-revision"), store.Args{"id": n.ID, "revision": n.Revision, "reviewed": n.Reviewed}))
			}
			if err != nil {
				return err
			}
		}
		result.Added = len(added)
		if err := working.Remove(db); err != nil { // It could not tell that it is out of date.
			return err
		}
		return errors.Join(ed.importChanges(b.Changes, added), ed.importSuspects(b.Suspects), ed.importAudit(b.Audit, added))
	})
	return result, err
}

// cleanImport treats a note as any other input: the file may have been edited since its export.
func cleanImport(n note.Note) (note.Note, error) {
	status, err := note.ParseStatus(n.Status)
	if err := errors.Join(note.CheckID(n.ID), err); err != nil {
		return n, err
	}
	n.Status = status
	n.Reviewed = status == note.Approved || n.Reviewed && (status == note.Superseded || status == note.Retired)
	return note.Clean(n)
}

func (ed *editor) importChanges(changes []note.Change, added map[string]note.Note) error {
	for _, c := range changes {
		n, isNew := added[c.Note]
		if !isNew {
			continue
		}
		c.Base = cmp.Or(c.Base, &n)
		c.Status = note.Proposed
		c, err := CleanChange(c)
		if err != nil {
			return err
		}
		if err := c.Store(ed.db); err != nil {
			return err
		}
	}
	return nil
}

func (ed *editor) importSuspects(suspects []Suspect) error {
	for _, s := range suspects {
		if err := errors.Join(note.CheckID(s.ID), option.OneOf("verdict", s.Verdict, verdicts...)); err != nil {
			return fmt.Errorf("a suspect: %w", err)
		}
		args := store.Args{"id": s.ID, "newer": s.Newer, "older": s.Older, "verdict": s.Verdict, "time": s.Time}
		if err := ed.db.Exec(queries.Named("import-suspect"), args); err != nil {
			return err
		}
	}
	return nil
}

func (ed *editor) importAudit(entries []note.Entry, added map[string]note.Note) (err error) {
	for _, e := range entries {
		if _, isNew := added[e.Note]; !isNew {
			continue
		}
		for _, version := range []*note.Note{e.Before, e.After} {
			if version == nil {
				continue
			}
			if *version, err = note.Clean(*version); err != nil {
				return fmt.Errorf("the journal of %s: %w", e.Note, err)
			}
		}
		e.Action, e.Actor, e.Person = redact.Text(e.Action), actor(e.Actor), oneLine(e.Person)
		if err := e.Store(ed.db); err != nil {
			return err
		}
	}
	return nil
}

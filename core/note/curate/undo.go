package curate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ecc/core/note"
	"ecc/core/store"
)

// Undo takes back a person's last approval, rejection or verdict, whole or not at all, and returns its notes as they now are.
// It refuses if one of them has changed since or, given an id, if the last act was about something else.
func Undo(db *store.DB, id string, o Options) (outcomes []Outcome, err error) {
	if err := cmp.Or(RequirePerson(db, "undo a decision", "ecc undo"), db.Alone()); err != nil {
		return nil, err
	}
	err = work(db, o, true, func(ed *editor) error {
		last, err := ed.lastAct(strings.TrimSpace(id))
		if err != nil {
			return err
		}
		if err := ed.reopen(last); err != nil {
			return err
		}
		for _, id := range slices.Sorted(maps.Keys(last.Notes)) {
			outcome, err := ed.stepBack(id, last.Notes[id])
			if err != nil {
				return err
			}
			outcomes = append(outcomes, outcome)
		}
		return db.SetMeta(lastActKey, "")
	})
	return outcomes, err
}

func (ed *editor) lastAct(about string) (last trace, err error) {
	encoded, err := store.Meta[string](ed.db, lastActKey)
	if err != nil {
		return last, err
	}
	if encoded == "" {
		return last, errors.New("there is nothing to undo (only the last approval or rejection can be, and only once)")
	}
	if err := json.Unmarshal([]byte(encoded), &last); err != nil {
		return last, fmt.Errorf("read the last decision: %w", err)
	}
	if about != "" && !slices.Contains(last.About, about) {
		return last, fmt.Errorf("the last decision was not about %.60q, and no other can be undone", about)
	}
	if last.Worktree != ed.trace.Worktree {
		return last, errors.New("the last decision was made in another worktree (undo it there)")
	}
	return last, nil
}

// reopen leaves the changes and suspects as they were before the act.
func (ed *editor) reopen(last trace) error {
	args := store.Args{"changes": last.Changes, "judged": last.Judged, "raised": last.Raised}
	for _, name := range []string{"reopen-changes", "reopen-suspects", "drop-suspects"} {
		if err := ed.db.Exec(queries.Named(name), args); err != nil {
			return err
		}
	}
	return nil
}

func (ed *editor) stepBack(id string, s step) (Outcome, error) {
	now, err := note.Get(ed.db, ed.reader, id)
	if err != nil {
		return Outcome{}, err
	}
	entries, err := note.Audit(ed.db, ed.reader, id, -1, 0)
	if err != nil {
		return Outcome{}, err
	}
	at := slices.IndexFunc(entries, func(e note.Entry) bool { return e.Before != nil && e.Before.Revision == s.From })
	if now.Revision != s.To || at < 0 {
		return Outcome{}, fmt.Errorf("note %s has changed since that decision, so it cannot be undone", id)
	}
	was := *entries[at].Before
	was.Filed = s.WasFiled
	if err := ed.putBack(now, was); err != nil {
		return Outcome{}, err
	}
	if ed.files != nil && !was.Personal {
		if err := ed.files.SetConfirmations(ed.tree, id, s.Confirmations); err != nil {
			return Outcome{}, err
		}
	}
	if err := errors.Join(note.Rebase(ed.db, now, was), ed.journal("undo", now, was)); err != nil {
		return Outcome{}, err
	}
	return ed.outcome(was)
}

func (ed *editor) putBack(now, was note.Note) error {
	if note.Same(now, was) {
		return nil
	}
	if now.Filed && !was.Filed {
		held, err := ed.filesOf(now).Remove(now.ID)
		if err != nil {
			return err
		}
		if held {
			return fmt.Errorf("another worktree already has the file of note %s (retire the note instead)", now.ID)
		}
	}
	return ed.store(was)
}

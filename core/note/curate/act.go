package curate

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"ecc/core/note"
	"ecc/core/store"
)

// lastActKey names the single value that holds a trace, as JSON.
const lastActKey = "last_act"

// An Act holds the options of a person's decision.
type Act struct {
	Options
	// IfRevisions is IfRevision for several notes or changes, by their ids. All are checked before anything is changed.
	IfRevisions map[string]int `json:"if_revisions"`
}

// A trace is what Undo needs to know of an act. It holds no text: that is in the journal, which can be erased and redacted.
type trace struct {
	About    []string // The ids that the act was given.
	Worktree string
	Notes    map[string]step // By id. It is nil in a call that is no act.
	Changes  []string        // Those that were approved or rejected.
	Judged   []string        // The suspects that got a verdict.
	Raised   []string        // The suspects that are new.
}

// A step leads from one revision of a note to another.
type step struct {
	From, To int
	WasFiled bool
	// Confirmations are those that lay beside the note's file before.
	Confirmations []string
}

// touch adds n to the trace, as it is before the call first changes it.
func (ed *editor) touch(n note.Note) {
	if _, known := ed.trace.Notes[n.ID]; known || ed.trace.Notes == nil {
		return
	}
	s := step{From: n.Revision, WasFiled: n.Filed}
	if ed.tree != nil {
		s.Confirmations = ed.tree.Confirmations(n.ID)
	}
	ed.trace.Notes[n.ID] = s
}

// act is work for a person's decision on ids, which Undo can then take back.
func act(db *store.DB, a Act, ids []string, do func(*editor) error) error {
	return work(db, a.Options, true, func(ed *editor) error {
		if err := ed.checkRevisions(a.IfRevisions); err != nil {
			return err
		}
		ed.trace.Notes = map[string]step{}
		if err := do(ed); err != nil || len(ids) == 0 {
			return err
		}
		return ed.keepTrace(ids)
	})
}

func (ed *editor) checkRevisions(shown map[string]int) error {
	for _, id := range slices.Sorted(maps.Keys(shown)) {
		if _, _, err := ed.proposal(id, new(shown[id])); err != nil {
			return err
		}
	}
	return nil
}

func (ed *editor) keepTrace(ids []string) error {
	for _, id := range ids {
		ed.trace.About = append(ed.trace.About, strings.TrimSpace(id))
	}
	for id, step := range ed.trace.Notes {
		row, _, err := note.Stored(ed.db, id)
		if err != nil {
			return err
		}
		step.To = row.Revision
		ed.trace.Notes[id] = step
	}
	encoded, err := json.Marshal(ed.trace)
	if err != nil {
		return err
	}
	return ed.db.SetMeta(lastActKey, string(encoded))
}

package review

import (
	"fmt"
	"slices"

	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/note/coderef"
	"ecc/core/note/curate"
)

// A Report is what Check found in a checkout's note files.
type Report struct {
	OK       bool      `json:"ok"` // There are no faults.
	Approved int       `json:"approved"`
	Faults   []Finding `json:"faults"`  // Broken, contradictory and orphaned notes.
	Remarks  []Finding `json:"remarks"` // Stale, moved and proposed ones.
}

// A Finding is one thing about one file.
type Finding struct {
	Kind    string `json:"kind"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Check judges the note files of the checkout at dir. It uses no database and no
// model, so that it says the same of one commit on every machine.
func Check(dir string, interrupted func() error) (Report, error) {
	r := Report{Faults: []Finding{}, Remarks: []Finding{}}
	notes, broken, err := checkout.Read(dir)
	if err != nil {
		return r, fmt.Errorf("read the note files: %w", err)
	}
	for _, fault := range broken {
		r.Faults = append(r.Faults, Finding{"broken", fault.Path, fault.Line, fault.Message})
	}
	for _, n := range notes {
		if n.Status == note.Proposed {
			r.Remarks = append(r.Remarks, finding("proposed", n, "it is no rule until a person runs ecc approve %s", n.ID))
		}
	}
	notes = slices.DeleteFunc(notes, func(n checkout.Filed) bool { return n.Status != note.Approved })
	if err := r.addContradictions(notes, interrupted); err != nil {
		return r, err
	}
	r.addReferences(dir, notes)
	r.Approved, r.OK = len(notes), len(r.Faults) == 0
	return r, nil
}

func finding(kind string, n checkout.Filed, format string, args ...any) Finding {
	return Finding{Kind: kind, Path: n.Path, Line: 1, Message: fmt.Sprintf(format, args...)}
}

func (r *Report) addContradictions(notes []checkout.Filed, interrupted func() error) error {
	byID := map[string]checkout.Filed{}
	var summaries []string
	for _, n := range notes {
		byID[n.ID] = n
		summaries = append(summaries, n.Summary)
	}
	reported := map[[2]string]bool{}
	report := func(a, b checkout.Filed, verb, fix string) {
		if pair := [2]string{min(a.ID, b.ID), max(a.ID, b.ID)}; !reported[pair] {
			reported[pair] = true
			r.Faults = append(r.Faults, finding("contradictory", a, "%q %s %q in %s (%s)", a.Summary, verb, b.Summary, b.Path, fix))
		}
	}
	nearest := nearestBy(summaries)
	for i, n := range notes {
		if err := interrupted(); err != nil {
			return err
		}
		for _, id := range n.Targets(note.ConflictsWith) {
			if other, isApproved := byID[id]; isApproved {
				report(n, other, "conflicts with", "retire one")
			}
		}
		for _, j := range nearest(i) {
			if other := notes[j]; curate.Opposes(n.Note, other.Note, 0) {
				report(n, other, "may contradict", fmt.Sprintf("retire one or, if they agree, run ecc link %s about %s", n.ID, other.ID))
			}
		}
	}
	return nil
}

func (r *Report) addReferences(dir string, notes []checkout.Filed) {
	tree := coderef.NewTree(dir)
	mover := tree.Mover()
	for _, n := range notes {
		for _, ref := range n.Refs {
			switch tree.Check(tree.Confirmed(n.ID, ref)) {
			case coderef.Fresh:
			case coderef.Changed:
				r.Remarks = append(r.Remarks, finding("stale", n, "%s has changed (if the note still holds, run ecc approve %s)", ref.Path, n.ID))
			case coderef.Gone:
				if to := mover(n.ID, ref); to != "" {
					r.Remarks = append(r.Remarks, finding("moved", n, "%s is now in %s (ecc approve %s writes that down)", ref.Path, to, n.ID))
				} else if !coderef.Ignored(dir, ref.File()) {
					r.Faults = append(r.Faults, finding("orphaned", n, "%s is gone (correct the note's refs, or retire it)", ref.Path))
				}
			}
		}
	}
}

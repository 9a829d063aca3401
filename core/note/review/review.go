// Package review finds what in the memory needs attention: decisions that were never saved,
// proposals, suspected conflicts and stale notes. Start at Run. Propose turns a person's clear
// decisions into proposals, and Explain gathers everything about one note.
package review

import (
	_ "embed"
	"errors"
	"slices"

	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/note/curate"
	"ecc/core/store"
)

//go:embed review.sql
var queries store.Queries

// A Review lists up to k items of each kind, and counts them all.
type Review struct {
	SafeToClear *bool          `json:"safe_to_clear"` // No decision is unsaved; null if there is no log to tell from.
	Unsaved     []Decision     `json:"unsaved"`
	Proposals   []Proposal     `json:"proposals"`
	Suspects    []Dispute      `json:"suspects"`
	Conflicts   []Dispute      `json:"conflicts"`
	Stale       []note.Note    `json:"stale"`
	Unreadable  []string       `json:"unreadable"`
	Totals      map[string]int `json:"totals"`
}

// A Proposal is a note that waits for approval, or a change that does. For a change, the id,
// origin and time are the change's, and the rest is the note as the change would leave it.
type Proposal struct {
	note.Note
	Change   *note.Patch  `json:"change,omitempty"`
	Before   *note.Note   `json:"before,omitempty"`
	Outdated []note.Drift `json:"outdated,omitempty"` // Why the change cannot be approved.
	Evidence []Quote      `json:"evidence,omitempty"`
}

// A Dispute is two notes that conflict or, if it has an id to judge, may do so.
type Dispute struct {
	ID    string    `json:"id,omitempty"`
	Newer note.Note `json:"newer"`
	Older note.Note `json:"older"`
}

// Run reviews the notes, and the recent turns of a session: by default the worktree's latest.
func Run(db *store.DB, r note.Reader, session string, k int) (Review, error) {
	v := Review{
		Unsaved: []Decision{}, Proposals: []Proposal{}, Suspects: []Dispute{}, Conflicts: []Dispute{}, Stale: []note.Note{}, Unreadable: []string{},
		Totals: map[string]int{"unsaved": 0, "proposals": 0, "suspects": 0, "conflicts": 0, "stale": 0},
	}
	ready, err := db.Ready()
	if !ready {
		return v, err
	}
	v.Unreadable, err = note.Unreadable(db, r)
	if err != nil {
		return v, err
	}
	return v, errors.Join(v.addUnsaved(db, r, session, k), v.addProposals(db, r, k), v.addDisputes(db, r, k), v.addStale(db, r, k))
}

// first counts a list under name and returns its first k items.
func first[T any](v *Review, name string, list []T, k int) []T {
	v.Totals[name] = len(list)
	return append([]T{}, list[:min(k, len(list))]...)
}

func (v *Review) addProposals(db *store.DB, r note.Reader, k int) error {
	changes, err := note.Changes(db, r)
	if err != nil {
		return err
	}
	for _, change := range changes[:min(k, len(changes))] {
		p, err := ofChange(db, r, change)
		if err != nil {
			return err
		}
		v.Proposals = append(v.Proposals, p)
	}
	notes, err := note.List(db, r, note.Filter{Statuses: []string{note.Proposed}})
	if err != nil {
		return err
	}
	v.Totals["proposals"] = len(changes) + len(notes)
	for _, n := range notes[:min(k-len(v.Proposals), len(notes))] {
		evidence, err := quotes(db, n)
		if err != nil {
			return err
		}
		v.Proposals = append(v.Proposals, Proposal{Note: n, Evidence: evidence})
	}
	return nil
}

func ofChange(db *store.DB, r note.Reader, c note.Change) (Proposal, error) {
	before, err := note.Get(db, r, c.Note)
	after := c.Patch.Apply(before)
	after.ID, after.Status, after.Reviewed = c.ID, c.Status, false
	after.Assistant, after.Session, after.Time = c.Assistant, c.Session, c.Time
	return Proposal{Note: after, Change: &c.Patch, Before: &before, Outdated: c.Drifts(before)}, err
}

func (v *Review) addDisputes(db *store.DB, r note.Reader, k int) error {
	if db.Alone() == nil {
		_ = curate.CompareArrived(db, r.Root, true) // In a database that cannot be written, they wait.
	}
	pairs, err := note.Pairs(db, r)
	for _, pair := range pairs {
		list, name := &v.Suspects, "suspects"
		if pair.Suspect == "" {
			list, name = &v.Conflicts, "conflicts"
		}
		if v.Totals[name]++; len(*list) == k {
			continue
		}
		notes, err := note.Find(db, r, pair.Newer, pair.Older)
		if err != nil {
			return err
		}
		if len(notes) == 2 {
			*list = append(*list, Dispute{ID: pair.Suspect, Newer: notes[0], Older: notes[1]})
		}
	}
	return err
}

func (v *Review) addStale(db *store.DB, r note.Reader, k int) error {
	if files, _ := checkout.Of(db, r.Root); files != nil && db.Alone() == nil {
		_ = files.FollowRenames() // If they cannot be stored, moved files show as gone.
	}
	seqs, err := store.All[int64](db, queries.Named("with-refs"), nil)
	if err != nil {
		return err
	}
	notes, err := note.Load(db, r, seqs)
	v.Stale = first(v, "stale", slices.DeleteFunc(notes, func(n note.Note) bool { return len(n.Stale) == 0 }), k)
	return err
}

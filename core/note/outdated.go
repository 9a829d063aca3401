package note

import (
	"fmt"
	"slices"
	"strings"

	"ecc/core/store"
)

// A Drift is a part of a note that has changed since a change to the note was proposed.
type Drift struct {
	Field    string `json:"field"`
	Then     string `json:"then"`
	Now      string `json:"now"`
	Proposed string `json:"proposed"` // What the change would make of the older text.
}

// Drifts returns what keeps the change from applying to n: its words have changed, or a list that the change sets.
// A part that already is as the change would have it is no obstacle.
func (c Change) Drifts(n Note) []Drift {
	if c.Base == nil {
		return nil
	}
	proposed := c.Patch.Apply(*c.Base)
	var drifts []Drift
	for _, field := range []struct {
		name    string
		matters bool
		text    func(Note) string
	}{
		{"type", true, func(n Note) string { return n.Type }},
		{"summary", true, func(n Note) string { return n.Summary }},
		{"detail", true, func(n Note) string { return n.Detail }},
		{"reason", true, func(n Note) string { return n.Reason }},
		{"tags", c.Patch.Tags != nil, func(n Note) string { return strings.Join(n.Tags, ", ") }},
		{"refs", c.Patch.Refs != nil, Note.refPaths},
	} {
		d := Drift{Field: field.name, Then: field.text(*c.Base), Now: field.text(n), Proposed: field.text(proposed)}
		if field.matters && d.Now != d.Then && d.Now != d.Proposed {
			drifts = append(drifts, d)
		}
	}
	return drifts
}

// Outdated returns an error that shows the texts, if the change was proposed against an older one than n's.
// The fields in merged are passed over, since someone who has read both texts gives them anew.
func (c Change) Outdated(n Note, merged map[string]bool) error {
	var texts strings.Builder
	for _, d := range c.Drifts(n) {
		if merged[d.Field] {
			continue
		}
		show := func(when, text string) {
			fmt.Fprintf(&texts, "\n  %s %s: %s", d.Field, when, strings.ReplaceAll(text, "\n", "\n    "))
		}
		show("then", d.Then)
		show("now", d.Now)
		if d.Proposed != d.Then {
			show("as proposed", d.Proposed)
		}
	}
	if texts.Len() == 0 {
		return nil
	}
	return fmt.Errorf("note %s has changed since %s was proposed (reject it, or propose it again if it still applies)%s", n.ID, c.ID, &texts)
}

func (n Note) refPaths() string {
	var paths []string
	for _, ref := range n.Refs {
		paths = append(paths, ref.Path)
	}
	return strings.Join(paths, ", ")
}

// Rebase keeps a note's waiting changes applicable when a person has approved another, from before
// to after, that sets none of the same parts. Call it inside Write.
func Rebase(db *store.DB, before, after Note) error {
	changes, err := store.All[Change](db, queries.Named("waiting"), store.Args{"note": before.ID})
	for _, c := range changes {
		overlaps := slices.ContainsFunc(c.Drifts(after), func(d Drift) bool { return d.Proposed != d.Then })
		if len(c.Drifts(before)) > 0 || overlaps {
			continue
		}
		c.Base = new(after.Content())
		if err := c.Store(db); err != nil {
			return err
		}
	}
	return err
}

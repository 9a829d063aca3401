package curate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecc/core/note"
	"ecc/core/store"
)

// bundleFormat names the JSON form of a Bundle. Every later release must import it.
const bundleFormat = "ecc-notes/1"

// A Bundle is a worktree's notes with all that belongs to them, oldest first.
type Bundle struct {
	Format   string        `json:"format"`
	Notes    []note.Note   `json:"notes"`
	Changes  []note.Change `json:"changes"` // Those still waiting; the rest are in the journal.
	Suspects []Suspect     `json:"suspects"`
	Audit    []note.Entry  `json:"audit"`
}

// Export returns the notes of every status that the worktree at root is served.
// Personal ones are left out unless asked for.
func Export(db *store.DB, root string, personal bool) (Bundle, error) {
	b := Bundle{Format: bundleFormat, Suspects: []Suspect{}}
	r := note.Reader{Root: root, Person: true}
	every := []string{note.Proposed, note.Approved, note.Superseded, note.Retired, note.Rejected}
	var errs [4]error
	b.Notes, errs[0] = note.List(db, r, note.Filter{Statuses: every, OldestFirst: true})
	b.Changes, errs[1] = note.Changes(db, r)
	b.Audit, errs[2] = note.Audit(db, r, "", -1, 0)
	if len(b.Notes) > 0 {
		b.Suspects, errs[3] = store.All[Suspect](db, queries.Named("suspects"), nil)
	}
	b.Notes = slices.DeleteFunc(b.Notes, func(n note.Note) bool { return n.Personal && !personal })
	has := map[string]bool{}
	for i, n := range b.Notes {
		has[n.ID] = true
		b.Notes[i].Stale, b.Notes[i].Moved = nil, nil
	}
	b.Changes = slices.DeleteFunc(b.Changes, func(c note.Change) bool { return !has[c.Note] })
	b.Suspects = slices.DeleteFunc(b.Suspects, func(s Suspect) bool { return !has[s.Newer] || !has[s.Older] })
	b.Audit = slices.DeleteFunc(b.Audit, func(e note.Entry) bool { return !has[e.Note] })
	slices.Reverse(b.Audit)
	for i := range b.Audit {
		b.Audit[i].Seq = int64(i + 1)
	}
	return b, errors.Join(errs[:]...)
}

// Markdown returns the notes as one document for reading: the live ones in the order of the
// brief, then the archive.
func (b Bundle) Markdown() string {
	notes := slices.Clone(b.Notes)
	slices.SortStableFunc(notes, func(a, b note.Note) int {
		return cmp.Or(place(a)-place(b), strings.Compare(heading(a), heading(b)))
	})
	var out strings.Builder
	out.WriteString("# Notes\n")
	for i, n := range notes {
		if i == 0 || heading(n) != heading(notes[i-1]) {
			fmt.Fprintf(&out, "\n## %s\n", heading(n))
		}
		fmt.Fprintf(&out, "\n### %s\n\n- `%s`: %s, %s, %s\n", n.Summary, n.ID, n.Type, n.Status, n.Time)
		field := func(name, value string) {
			if value != "" {
				fmt.Fprintf(&out, "- %s: %s\n", name, value)
			}
		}
		field("assistant", n.Assistant)
		field("approved by", n.ApprovedBy)
		field("reason", n.Reason)
		field("archived because", n.ArchiveReason)
		field("tags", strings.Join(n.Tags, ", "))
		for _, ref := range n.Refs {
			field("refers to", "`"+ref.Path+"`")
		}
		for _, link := range n.Links {
			field(link.Edge, "`"+link.To+"`")
		}
		if n.Detail != "" {
			fmt.Fprintf(&out, "\n%s\n", n.Detail)
		}
	}
	return out.String()
}

func place(n note.Note) int {
	if !n.Live() {
		return math.MaxInt8
	}
	return n.Section()
}

func heading(n note.Note) string {
	if !n.Live() {
		return "Archive"
	}
	return strings.ToUpper(n.Type[:1]) + n.Type[1:] + "s"
}

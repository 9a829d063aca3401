package curate

import (
	"slices"
	"strings"

	"ecc/core/note"
	"ecc/core/store"
)

// Rules returns the project's approved rules and preferences as a Markdown list, without those that
// loaded already says. Their order is by their words, so that every clone writes the same.
func Rules(db *store.DB, root string, loaded note.Loaded) (string, error) {
	notes, err := note.List(db, note.Reader{Root: root}, note.Filter{Types: []string{"rule", "preference"}, Statuses: []string{note.Approved}})
	var items []string
	for _, n := range notes {
		if n.Personal || loaded.Says(n) {
			continue
		}
		item := "- " + n.Summary + "\n"
		if n.Reason != "" {
			item += "  - Why: " + n.Reason + "\n"
		}
		for _, ref := range n.Refs {
			item += "  - About: " + ref.Path + "\n"
		}
		items = append(items, strings.ReplaceAll(item, "<!--", `<\!--`)) // It would hide the rest of the list.
	}
	slices.Sort(items)
	return strings.Join(slices.Compact(items), ""), err
}

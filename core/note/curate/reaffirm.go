package curate

import (
	"slices"

	"ecc/core/note"
	"ecc/core/store"
)

// Reaffirm gives a proposal that was said again its evidence and its reason. It is then no guess.
func Reaffirm(db *store.DB, id string, events []string, reason string, o Options) error {
	return work(db, o, false, func(ed *editor) error {
		before, err := ed.live(id, nil)
		if err != nil {
			return err
		}
		after := before
		after.Events, after.Reason, after.Tags = events, reason, takenUp(before.Tags)
		return ed.save("update", before, after)
	})
}

// takenUp returns a note's tags without the mark of a guess.
func takenUp(tags []string) []string {
	return slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return tag == note.SaidOnce })
}

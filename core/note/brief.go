package note

import (
	"errors"
	"path"
	"slices"

	"ecc/core/index/graph"
	"ecc/core/note/coderef"
	"ecc/core/store"
)

const (
	// PersonalCheckout is the name under which the user's own folder of notes is recorded.
	PersonalCheckout = ":personal"

	briefPairs  = 3   // More disputes would push the rules out of the brief.
	pairWindow  = 100 // The newest disputes that the brief looks at.
	needsDepth  = 4
	maxCautions = 20
)

// A Pair is two live notes that conflict or, if it has a Suspect id, may do so.
type Pair struct {
	Suspect      string
	Newer, Older string
}

// Pairs returns the judged conflicts and then the open suspects, newest first.
func Pairs(db *store.DB, r Reader) ([]Pair, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	return rows[Pair](v, queries.Named("pairs"), store.Args{"window": -1, "limit": -1})
}

// Briefing returns the first limit notes in the order of the brief, and how many are live in all.
//
// The order is: the newest resume pointer; notes in dispute; rules; cautions; open problems and
// intents; decisions; the rest. Within each, approved notes come first, and then the newest.
// What a note needs comes before it.
func Briefing(db *store.DB, r Reader, limit int) (notes []Note, total int, err error) {
	v, err := r.open(db)
	if err != nil || !v.ready {
		return nil, 0, err
	}
	outline, _, err := store.One[struct {
		Total                int
		HasPointer, HasPairs bool
	}](db, queries.Named("outline"), store.Args{"checkout": v.checkout, "unreviewed": v.unreviewed, "guessed": Guessed, "user": db.User})
	if err != nil || outline.Total == 0 {
		return nil, 0, err
	}
	var pointer []Note
	var pairs []Pair
	var errs [5]error
	if outline.HasPointer {
		pointer, errs[0] = v.notes(queries.Named("pointer"), nil)
	}
	if outline.HasPairs {
		pairs, errs[1] = rows[Pair](v, queries.Named("pairs"), store.Args{"window": pairWindow, "limit": briefPairs})
	}
	var ids []string
	for _, pair := range pairs {
		ids = append(ids, pair.Older, pair.Newer)
	}
	var disputed, rest []Note
	var seqs []int64
	disputed, errs[2] = v.byID(ids)
	seqs, errs[3] = rows[int64](v, queries.Named("brief"), store.Args{"open_work": openWork, "limit": limit})
	rest, errs[4] = v.bySeq(seqs)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, 0, err
	}
	notes = slices.Concat(pointer, disputed, rest)
	needed, err := v.needed(notes)
	notes = slices.DeleteFunc(afterTargets(notes, needed, Needs), Note.IsGuess)
	for i, n := range notes {
		for _, pair := range pairs {
			if pair.Newer == n.ID || pair.Older == n.ID {
				notes[i].Disputes = append(notes[i].Disputes, pair)
			}
		}
	}
	return notes[:min(limit, len(notes))], outline.Total, err
}

// needed returns the live notes that notes need, and those that they need in turn.
func (v *view) needed(notes []Note) (all []Note, err error) {
	for range needsDepth {
		var ids []string
		for _, n := range notes {
			ids = append(ids, n.Targets(Needs)...)
		}
		if notes, err = v.byID(ids); err != nil {
			return nil, err
		}
		notes = slices.DeleteFunc(notes, func(n Note) bool { return !n.Live() })
		all = append(all, notes...)
	}
	return all, nil
}

// Cautions returns the live cautions that refer to a file or to a folder above it, approved
// ones first. The path is relative to the project.
func Cautions(db *store.DB, r Reader, file string) ([]Note, error) {
	return referring(db, r, file, "caution", maxCautions)
}

// OnFile is Cautions for the live notes of every type.
func OnFile(db *store.DB, r Reader, file string) ([]Note, error) {
	const limit = 500
	notes, err := referring(db, r, file, "", limit)
	return slices.DeleteFunc(notes, func(n Note) bool { return !n.Live() }), err
}

func referring(db *store.DB, r Reader, file, kind string, limit int) ([]Note, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	var targets []string
	for at := path.Clean(file); at != "." && at != "/"; at = path.Dir(at) {
		targets = append(targets, graph.File(at))
	}
	notes, err := v.notes(queries.Named("sources"), store.Args{"targets": targets, "edge": About, "type": kind, "limit": limit})
	// An edge can outlive a rename, or come from another worktree's version of the note.
	return slices.DeleteFunc(notes, func(n Note) bool {
		return !slices.ContainsFunc(n.Refs, func(ref coderef.Ref) bool { return slices.Contains(targets, graph.File(ref.File())) })
	}), err
}

package note

import (
	"cmp"
	"path"
	"slices"

	"ecc/core/coderef"
	"ecc/core/graph"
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
	pointer, err := v.notes(queries.Named("pointer"), nil)
	if err != nil {
		return nil, 0, err
	}
	pairs, err := rows[Pair](v, queries.Named("pairs"), store.Args{"window": pairWindow, "limit": briefPairs})
	if err != nil {
		return nil, 0, err
	}
	var ids []string
	for _, pair := range pairs {
		ids = append(ids, pair.Older, pair.Newer)
	}
	disputed, err := v.byID(ids)
	if err != nil {
		return nil, 0, err
	}
	rest, total, err := v.bySection(limit)
	if err != nil {
		return nil, 0, err
	}
	notes = slices.Concat(pointer, disputed, rest)
	needed, err := v.needed(notes)
	notes = afterTargets(notes, needed, Needs)
	for i, n := range notes {
		for _, pair := range pairs {
			if pair.Newer == n.ID || pair.Older == n.ID {
				notes[i].Disputes = append(notes[i].Disputes, pair)
			}
		}
	}
	return notes[:min(limit, len(notes))], total, err
}

// bySection merges the heads of the indexes that hold live notes in the order of the brief.
func (v *view) bySection(limit int) (notes []Note, total int, err error) {
	type head struct {
		Section, Unreviewed int
		Time                store.Time
		Seq                 int64
	}
	var heads []head
	for _, status := range []string{Approved, Proposed} {
		if status == Proposed && !v.unreviewed {
			break
		}
		args := store.Args{"checkout": v.checkout, "status": status, "open_work": openWork, "limit": limit}
		count, _, err := store.One[int](v.db, queries.Named("count-live"), args)
		if err != nil {
			return nil, 0, err
		}
		if total += count; count == 0 {
			continue
		}
		for _, source := range [][2]string{{"brief-unfiled"}, {"brief-filed", v.checkout}, {"brief-filed", PersonalCheckout}} {
			args["folder"] = source[1]
			found, err := rows[head](v, queries.Named(source[0]), args)
			if err != nil {
				return nil, 0, err
			}
			heads = append(heads, found...)
		}
	}
	slices.SortFunc(heads, func(a, b head) int {
		return cmp.Or(a.Section-b.Section, a.Unreviewed-b.Unreviewed, cmp.Compare(b.Time, a.Time), cmp.Compare(b.Seq, a.Seq))
	})
	seqs := make([]int64, min(limit, len(heads)))
	for i := range seqs {
		seqs[i] = heads[i].Seq
	}
	notes, err = v.bySeq(seqs)
	return notes, total, err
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
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	var targets []string
	for at := path.Clean(file); at != "." && at != "/"; at = path.Dir(at) {
		targets = append(targets, graph.File(at))
	}
	notes, err := v.notes(queries.Named("sources"), store.Args{"targets": targets, "edge": About, "type": "caution", "limit": maxCautions})
	// An edge can outlive a rename, or come from another worktree's version of the note.
	return slices.DeleteFunc(notes, func(n Note) bool {
		return !slices.ContainsFunc(n.Refs, func(ref coderef.Ref) bool { return slices.Contains(targets, graph.File(ref.File())) })
	}), err
}

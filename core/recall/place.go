package recall

import (
	_ "embed"
	"slices"

	"ecc/core/index/graph"
	"ecc/core/store"
	"ecc/internal/project"
)

//go:embed place.sql
var placeQueries store.Queries

// A place holds the records that pass the filters path and branch.
type place struct {
	events []int64 // seqs, in order
	notes  []string
}

// place returns nil if neither filter is given. With turns, a path also takes in what was said in the turns that changed it.
func (o Options) place(db *store.DB, turns bool) (*place, error) {
	path, err := RelativePath(db, o.Root, o.Path)
	if path == "." {
		path = ""
	}
	if err != nil || path+o.Branch == "" {
		return nil, err
	}
	p := &place{}
	if ready, err := db.Ready(); !ready {
		return p, err
	}
	args := store.Args{"path": path, "file": graph.File(path), "branch": o.Branch, "turns": turns}
	events := "on-path"
	if path == "" {
		events = "on-branch"
	}
	if p.events, err = store.All[int64](db, placeQueries.Named(events), args); err != nil {
		return nil, err
	}
	p.notes, err = store.All[string](db, placeQueries.Named("notes"), args)
	return p, err
}

// RelativePath returns a path as events hold it: relative to the checkout at root.
func RelativePath(db *store.DB, root, path string) (string, error) {
	if path == "" || db.Project() == nil {
		return project.Checkout{}.Relative(path), nil
	}
	checkout, err := db.Project().Checkout(root)
	return checkout.Relative(path), err
}

// hasEvent and hasNote are true of every record if p is nil.
func (p *place) hasEvent(seq int64) bool {
	if p == nil {
		return true
	}
	_, found := slices.BinarySearch(p.events, seq)
	return found
}

func (p *place) hasNote(id string) bool { return p == nil || slices.Contains(p.notes, id) }

// noteIDs narrows a list of ids, in which none stands for all. It reports whether any note can pass.
func (p *place) noteIDs(ids []string) ([]string, bool) {
	if p == nil {
		return ids, true
	}
	if len(ids) == 0 {
		return p.notes, len(p.notes) > 0
	}
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !p.hasNote(id) })
	return ids, len(ids) > 0
}

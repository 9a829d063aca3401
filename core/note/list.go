package note

import (
	"cmp"
	"math"
	"strings"

	"ecc/core/store"
)

// A Filter picks notes. An empty field lets all through, and a list any of its items.
type Filter struct {
	IDs, Types, Tags   []string
	Statuses           []string // By default the live ones, unless IDs are given.
	Session, Assistant string
	After, Before      store.Time // From After, up to but not including Before.
	Open               bool       // Only problems and intents that no live note answers.
	OldestFirst        bool
	Limit, Offset      int
}

// List returns the notes that pass the filter, newest first. Types and statuses may be aliases.
func List(db *store.DB, r Reader, f Filter) ([]Note, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	if len(f.Statuses) == 0 && (len(f.IDs) == 0 || f.Open) {
		f.Statuses = []string{Proposed, Approved}
	}
	args := store.Args{
		"ids": f.IDs, "session": f.Session, "assistant": f.Assistant, "open": f.Open,
		"after": cmp.Or(f.After, math.MinInt64), "before": cmp.Or(f.Before, math.MaxInt64),
		"limit": cmp.Or(f.Limit, -1), "offset": f.Offset,
		"tags": tidy(f.Tags, strings.ToLower),
	}
	if args["types"], err = parseAll(f.Types, ParseType); err != nil {
		return nil, err
	}
	if args["statuses"], err = parseAll(f.Statuses, ParseStatus); err != nil {
		return nil, err
	}
	order := "newest-first"
	if f.OldestFirst {
		order = "oldest-first"
	}
	return v.notes(queries.Named("list")+queries.Named(order), args)
}

// Newest returns up to limit of the project's live notes of one type, approved ones first.
// Unlike List it reads only an index's head, so a hook can afford it.
func Newest(db *store.DB, r Reader, kind string, limit int) ([]Note, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	approved, err := v.notes(queries.Named("newest"), store.Args{"type": kind, "status": Approved, "limit": limit})
	if err != nil {
		return nil, err
	}
	proposed, err := v.notes(queries.Named("newest"), store.Args{"type": kind, "status": Proposed, "limit": limit - len(approved)})
	return append(approved, proposed...), err
}

func parseAll(names []string, parse func(string) (string, error)) (parsed []string, err error) {
	parsed = make([]string, len(names))
	for i, name := range names {
		if parsed[i], err = parse(name); err != nil {
			return nil, err
		}
	}
	return parsed, nil
}

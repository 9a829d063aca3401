package recall

import (
	"errors"

	"ecc/core/index/graph"
	"ecc/core/recall/session"
	"ecc/core/store"
)

// sessionScope is the scope that only a list has.
const sessionScope = "sessions"

// sessions returns those that did some work, by the time of their last.
func (o ListOptions) sessions(db *store.DB, f filter, limit int) ([]Item, error) {
	if len(o.Type)+len(o.Tag)+len(o.Status) > 0 || o.Open {
		return nil, errors.New("sessions have no type, kind, tag or status, and are not open (filter them by assistant, branch, path or time)")
	}
	path, err := RelativePath(db, o.Root, o.Path)
	if err != nil {
		return nil, err
	}
	ids, err := store.All[string](db, listQueries.Named("sessions"), store.Args{
		"ids": o.ID, "session": o.Session, "assistant": o.Assistant, "branch": o.Branch, "path": path, "file": graph.File(path),
		"after": f.span.After, "before": f.span.Before, "user": db.User, "oldest_first": o.Order == "chronological", "limit": limit, "offset": o.Offset,
	})
	if err != nil {
		return nil, err
	}
	items := make([]Item, len(ids))
	for i, id := range ids {
		s, err := session.Describe(db, id)
		if err != nil {
			return nil, err
		}
		items[i] = Item{
			ID: id, Source: "session", Type: "session", Text: s.Headline, Time: s.Active,
			Assistant: s.Assistant, Branch: s.Branch, Started: s.Started, Latest: s.Latest,
		}
	}
	return items, nil
}

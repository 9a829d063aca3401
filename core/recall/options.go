package recall

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecc/core/event"
	"ecc/core/note"
	"ecc/core/recall/when"
	"ecc/core/store"
	"ecc/core/store/option"
)

// MaxHits is the largest k.
const MaxHits = 1000

// Options are those of ecc_recall. The zero value searches everything.
type Options struct {
	K             *int        `json:"k"`
	Scope         string      `json:"scope"`
	Type          option.List `json:"type"`
	Tag           option.List `json:"tag"`
	Status        option.List `json:"status"`
	Session       string      `json:"session"`
	Assistant     string      `json:"assistant"`
	Path          string      `json:"path"`
	Branch        string      `json:"branch"`
	After         string      `json:"after"`
	Before        string      `json:"before"`
	DuringVersion string      `json:"during_version"`
	Order         string      `json:"order"`
	Detail        string      `json:"detail"`
	Mode          string      `json:"mode"`
	Now           store.Time  `json:"now"`
	Root          string      `json:"root"`
	Reader        string      `json:"reader"`
	User          string      `json:"user"`
}

func (o Options) check() error {
	var k error
	if o.K != nil {
		k = option.Between("k", *o.K, 1, MaxHits)
	}
	return cmp.Or(k,
		option.OneOf("scope", o.Scope, "all", "notes", "events"),
		option.OneOf("order", o.Order, "relevance", "recent", "chronological"),
		option.OneOf("detail", o.Detail, "compact", "snippet", "full"),
		option.OneOf("mode", o.Mode, "auto", "lexical", "static", "semantic"),
		option.OneOf("reader", o.Reader, "assistant", "person"))
}

// A filter says which records may be hits.
type filter struct {
	notes, events          bool
	kinds, types, statuses []string
	tags                   []string
	session, assistant     string
	span                   when.Span
	place                  *place // nil for anywhere
}

func (o Options) filter(db *store.DB) (f filter, err error) {
	f = filter{session: o.Session, assistant: o.Assistant}
	if err := event.Scope(db, o.User, o.Session); err != nil {
		return f, err
	}
	if o.Session != "" {
		if err := event.RequireSession(db, o.Session); err != nil {
			return f, err
		}
	}
	for _, name := range o.Type {
		if kind := strings.ToLower(name); slices.Contains(event.Kinds, kind) {
			f.kinds = append(f.kinds, kind)
			continue
		}
		noteType, err := note.ParseType(name)
		if err != nil {
			return f, fmt.Errorf("%w; an event's kind, such as prompt or command, will also do", err)
		}
		f.types = append(f.types, noteType)
	}
	for _, name := range o.Status {
		status, err := note.ParseStatus(name)
		if err != nil {
			return f, err
		}
		f.statuses = append(f.statuses, status)
	}
	f.tags = o.Tag
	f.notes = o.Scope != "events" && (len(o.Type) == 0 || len(f.types) > 0)
	f.events = o.Scope != "notes" && (len(o.Type) == 0 || len(f.kinds) > 0) && len(o.Tag)+len(o.Status) == 0
	f.span, err = when.Range(db, o.After, o.Before, o.DuringVersion, db.Now)
	return f, err
}

// allowed lists the docs that may pass, or returns nil if all in scope may. The last word on
// a note is admits, since its status depends on the worktree and it may lead to a successor.
func (f filter) allowed(db *store.DB) (_ []int64, err error) {
	worktree, hasUsers := "", false
	if db.User != nil && f.events {
		worktree = event.Worktree(*db.User)
		if hasUsers, err = event.HasUsers(db); err != nil {
			return nil, err
		}
	}
	isOpen := len(f.kinds)+len(f.types)+len(f.tags) == 0 && f.session == "" && f.assistant == "" && f.span == when.Always && f.place == nil
	if isOpen && !hasUsers && worktree == "" {
		return nil, nil
	}
	args := store.Args{
		"kinds": f.kinds, "types": f.types, "tags": f.tags, "session": f.session, "assistant": f.assistant,
		"after": f.span.After, "before": f.span.Before, "user": db.User, "worktree": worktree,
	}
	docs := []int64{}
	for query, wanted := range map[string]bool{
		"allowed-notes":      f.notes,
		"allowed-events":     f.events && worktree == "" && f.session == "",
		"allowed-in-session": f.events && worktree == "" && f.session != "",
		"allowed-of-user":    f.events && worktree != "",
	} {
		if !wanted {
			continue
		}
		some, _, err := store.One[[]int64](db, queries.Named(query), args)
		if err != nil {
			return nil, err
		}
		docs = append(docs, some...)
	}
	return slices.DeleteFunc(docs, func(doc int64) bool { return doc > 0 && !f.place.hasEvent(doc) }), nil
}

// admits reports whether n may be a hit. Unless a status is asked for, it must be live.
func (f filter) admits(n note.Note) bool {
	tagged := func(tag string) bool {
		return slices.ContainsFunc(n.Tags, func(has string) bool { return strings.EqualFold(has, tag) })
	}
	return (slices.Contains(f.statuses, n.Status) || len(f.statuses) == 0 && n.Live()) &&
		(len(f.types) == 0 || slices.Contains(f.types, n.Type)) && (len(f.tags) == 0 || slices.ContainsFunc(f.tags, tagged)) &&
		cmp.Or(f.session, n.Session) == n.Session && cmp.Or(f.assistant, n.Assistant) == n.Assistant && f.span.Holds(n.Time) &&
		f.place.hasNote(n.ID)
}

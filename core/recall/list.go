package recall

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"ecc/core/event"
	"ecc/core/note"
	"ecc/core/store"
	"ecc/core/store/option"
	"ecc/internal/text"
)

//go:embed list.sql
var listQueries store.Queries

const (
	usualPage = 50
	maxOffset = 1_000_000
)

// ListOptions are those of ecc_list: recall's filters, and these.
type ListOptions struct {
	Options
	ID     option.List `json:"id"`
	Kind   option.List `json:"kind"` // the same as Type
	Open   option.Flag `json:"open"`
	Offset int         `json:"offset"`
}

// An Item is a note, an event or a session in a list.
type Item struct {
	ID        string       `json:"id"`
	Source    string       `json:"source"`
	Type      string       `json:"type"`
	Text      string       `json:"text"`
	Status    string       `json:"status,omitempty"`
	Time      store.Time   `json:"time"`
	Assistant string       `json:"assistant,omitempty"`
	Session   string       `json:"session,omitempty"`
	Key       string       `json:"key,omitempty"`
	Path      string       `json:"path,omitempty"`
	Exit      *int         `json:"exit,omitempty"`
	Tags      []string     `json:"tags,omitempty"`
	Stale     []note.Stale `json:"stale,omitempty"`
	Branch    string       `json:"branch,omitempty"`

	// Only a session has these.
	Started store.Time `json:"started,omitzero"`
	Latest  string     `json:"latest,omitempty"`
}

// A Page is part of a list. NextOffset is nil on the last.
type Page struct {
	Items      []Item `json:"items"`
	NextOffset *int   `json:"next_offset"`
}

// List returns notes and events without a query, newest first. It leaves out
// archived notes, and the events that only mark a moment, unless a filter names them.
func List(db *store.DB, o ListOptions) (Page, error) {
	page, size := Page{Items: []Item{}}, *cmp.Or(o.K, new(usualPage))
	o.Type = slices.Concat(o.Type, o.Kind)
	if err := option.OneOf("scope", o.Scope, "all", "notes", "events", sessionScope); err != nil {
		return page, err
	}
	wantsSessions := o.Scope == sessionScope
	if wantsSessions {
		o.Scope = ""
	}
	if err := cmp.Or(o.check(), option.Between("offset", o.Offset, 0, maxOffset), option.Between("the number of ids", len(o.ID), 0, MaxHits)); err != nil {
		return page, err
	}
	db.Now = cmp.Or(o.Now, db.Now)
	f, err := o.filter(db)
	if err != nil {
		return page, err
	}
	if ready, err := db.Ready(); !ready {
		return page, err
	}
	if wantsSessions {
		items, err := o.sessions(db, f, size+1)
		return o.page(items, size), err
	}
	if f.place, err = o.place(db, false); err != nil {
		return page, err
	}
	f.events = f.events && !bool(o.Open)
	// With two sources, where the page starts in each is known only after merging them.
	skip, limit := o.Offset, size+1
	if f.notes && f.events {
		skip, limit = 0, o.Offset+size+1
	}
	notes, err := o.notes(db, f, skip, limit)
	if err != nil {
		return page, err
	}
	events, err := o.events(db, f, skip, limit)
	if err != nil {
		return page, err
	}
	items := slices.Concat(notes, events)
	slices.SortStableFunc(items, func(a, b Item) int {
		if o.Order == "chronological" {
			return cmp.Compare(a.Time, b.Time)
		}
		return cmp.Compare(b.Time, a.Time)
	})
	return o.page(items[min(o.Offset-skip, len(items)):], size), nil
}

// page returns the first size of the items, which begin at the offset.
func (o ListOptions) page(items []Item, size int) Page {
	if len(items) > size {
		return Page{Items: items[:size], NextOffset: new(o.Offset + size)}
	}
	return Page{Items: append([]Item{}, items...)}
}

func (o ListOptions) notes(db *store.DB, f filter, skip, limit int) ([]Item, error) {
	ids, isPossible := f.place.noteIDs(o.ID)
	if !f.notes || !isPossible {
		return nil, nil
	}
	statuses := o.Status
	if len(statuses)+len(o.ID) == 0 {
		statuses = []string{note.Proposed, note.Approved}
	}
	notes, err := note.List(db, note.Reader{Root: o.Root, Person: o.Reader == "person"}, note.Filter{
		IDs: ids, Types: f.types, Tags: f.tags, Statuses: statuses, Session: f.session, Assistant: f.assistant,
		After: f.span.After, Before: f.span.Before, Open: bool(o.Open), OldestFirst: o.Order == "chronological", Limit: limit, Offset: skip,
	})
	items := make([]Item, len(notes))
	for i, n := range notes {
		items[i] = Item{
			ID: n.ID, Source: "note", Type: n.Type, Text: o.shorten(n.Stated(), n.Detail), Status: n.Status,
			Time: n.Time, Assistant: n.Assistant, Session: n.Session, Tags: n.Tags, Stale: n.Stale,
		}
	}
	return items, err
}

func (o ListOptions) events(db *store.DB, f filter, skip, limit int) ([]Item, error) {
	if !f.events {
		return nil, nil
	}
	// Each way in has its own index.
	source, direction := "all", "DESC"
	var placed []int64
	switch {
	case f.place != nil:
		source = "in-place"
		placed = f.place.events
	case len(o.ID) > 0:
		source = "by-id"
	case f.session != "":
		source = "in-session"
	}
	if o.Order == "chronological" {
		direction = "ASC"
	}
	seqs, err := store.All[int64](db, fmt.Sprintf(listQueries.Named("page"), listQueries.Named(source), direction), store.Args{
		"ids": o.ID, "seqs": placed, "kinds": f.kinds, "session": f.session, "assistant": f.assistant,
		"after": f.span.After, "before": f.span.Before, "limit": limit, "offset": skip, "user": db.User,
	})
	if err != nil {
		return nil, err
	}
	events, err := event.Load(db, seqs)
	items := make([]Item, len(events))
	for i, e := range events {
		items[i] = eventItem(e, o.shorten(cmp.Or(e.Content(), e.Text), ""))
	}
	return items, err
}

func eventItem(e event.Event, text string) Item {
	return Item{
		ID: e.ID, Source: "event", Type: e.Kind, Text: text, Status: e.Status,
		Time: e.Time, Assistant: e.Assistant, Session: e.Session, Key: e.Key, Path: e.Path, Exit: e.Exit, Branch: e.Branch,
	}
}

// shorten gives a record's text at the detail asked for. One asked for by id comes whole.
func (o ListOptions) shorten(head, rest string) string {
	const compact, snippet = 160, 400
	whole := strings.TrimSpace(head + "\n\n" + rest)
	switch {
	case o.Detail == "full", o.Detail == "" && len(o.ID) > 0:
		return whole
	case o.Detail == "compact":
		return text.Line(head, compact)
	}
	return text.Line(whole, snippet)
}

package note

import "ecc/core/store"

// An Actor is who made a change. Both fields are empty for a person.
type Actor struct {
	Assistant string `json:"assistant,omitempty"`
	Session   string `json:"session,omitempty"`
}

// An Entry is one change in the journal.
type Entry struct {
	Seq    int64  `json:"seq"`
	Note   string `json:"note"`
	Action string `json:"action"`
	Actor
	Person string     `json:"person,omitempty"` // Who approved or rejected.
	Time   store.Time `json:"time"`
	Before *Note      `json:"before"`
	After  *Note      `json:"after"`
}

// Journal records a change, made now. A zero Note stands for none. Call it inside Write.
func Journal(db *store.DB, by Actor, action string, before, after Note) error {
	return NewEntry(db, by, action, before, after).Store(db)
}

// NewEntry returns what Journal stores.
func NewEntry(db *store.DB, by Actor, action string, before, after Note) Entry {
	before.Stale, after.Stale = nil, nil
	e := Entry{Note: after.ID, Action: action, Actor: by, Time: db.Now, After: &after}
	if before.ID != "" {
		e.Before = &before
	}
	return e
}

// Store appends the entry to the journal. Call it inside Write.
func (e Entry) Store(db *store.DB) error {
	return db.Exec(queries.Named("journal"), store.Args{
		"note": e.Note, "action": e.Action, "assistant": e.Assistant, "session": e.Session, "person": e.Person,
		"time": e.Time, "before": e.Before, "after": e.After,
	})
}

// Audit returns the journal of one note, or with no id of all, newest first.
func Audit(db *store.DB, r Reader, id string, limit, offset int) ([]Entry, error) {
	v, err := r.open(db)
	if err == nil && id != "" {
		_, err = Get(db, r, id)
	}
	if err != nil {
		return nil, err
	}
	entries, err := rows[Entry](v, queries.Named("audit"), store.Args{"id": id, "limit": limit, "offset": offset})
	for i, e := range entries {
		if !v.unreviewed && e.Before != nil && !e.Before.Reviewed {
			entries[i].Before = nil
		}
	}
	return entries, err
}

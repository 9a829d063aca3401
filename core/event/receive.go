package event

import (
	"fmt"
	"slices"

	"ecc/core/event/forgotten"
	"ecc/core/event/markup"
	"ecc/core/event/redact"
	"ecc/core/store"
)

// A Portable is an event as it is written outside the database, with the milliseconds that its JSON leaves out.
type Portable struct {
	Event
	Millis int64 `json:"millis"`
}

// Portable returns the form in which e leaves the database.
func (e Event) Portable() Portable { return Portable{e, int64(e.Time)} }

// Checked returns the event that another database wrote, if this one can store it.
func (p Portable) Checked() (Event, error) {
	e := p.Event
	e.Time = store.Time(p.Millis)
	if !store.IsID("e", e.ID) {
		return e, fmt.Errorf("%.40q is not an event's id", e.ID)
	}
	if !slices.Contains(Kinds, e.Kind) {
		return e, fmt.Errorf("event %s is of the kind %.40q, which this ecc does not know (upgrade ecc)", e.ID, e.Kind)
	}
	return e, nil
}

// Foreign returns another database's event as today's rules leave it.
func (r Redactor) Foreign(e Event) Event {
	for _, name := range []*string{&e.Session, &e.Assistant, &e.Worktree, &e.Branch} {
		*name = redact.Text(*name)
	}
	e.Text = markup.Strip(e.Text)
	e.Output = markup.Strip(e.Output)
	return r.Redacted(e)
}

// Received says what Receive did. The events that it added have the seqs from First to Last.
type Received struct {
	First, Last int64
	Known       int
	Erased      int
}

// Added counts the events that were new.
func (r Received) Added() int { return int(r.Last - r.First + 1) }

// Receive stores another database's events under their own ids, except those that are here or were erased. Call it inside Write.
func Receive(db *store.DB, events []Event, settle Settle) (Received, error) {
	seq, _, err := store.One[int64](db, queries.Named("last-seq"), nil)
	if err == nil && seq == 0 {
		err = recordFirstIgnore(db)
	}
	result := Received{First: seq + 1, Last: seq}
	if err != nil {
		return result, err
	}
	anyErased, err := forgotten.Any(db)
	if err != nil {
		return result, err
	}
	for _, e := range events {
		known, _, err := store.One[struct{ Stored, Forgotten bool }](db, queries.Named("known"), store.Args{"id": e.ID})
		if err == nil && anyErased && !known.Stored {
			known.Forgotten, err = e.IsErased(db)
		}
		switch {
		case err != nil:
		case known.Stored:
			result.Known++
		case known.Forgotten:
			result.Erased++
		default:
			result.Last++
			e.Seq = result.Last
			err = insert(db, e)
		}
		if err != nil {
			return result, err
		}
	}
	return result, followRewind(db, events, settle)
}

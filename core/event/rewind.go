package event

import (
	"strings"

	"ecc/core/store"
)

// Rewind is a kind that Capture takes and does not store. It says that the person went back to before the event
// whose key starts with one of the words of its Item, so that what was said from there up to its time no longer counts.
// Its Text may name, in the same way, the prompt that was sent in their place, which a hook may have stored with an earlier time.
const Rewind = "rewind"

// Settle is told which events of a session a rewind has taken back, within the same write.
type Settle func(db *store.DB, session string, ids []string) error

// rewind turns what was said into cancelled messages, which search still finds. Edits and commands
// stay, since going back in a conversation need not undo them. Doing it again changes nothing.
func rewind(db *store.DB, e Event, settle Settle) error {
	args := store.Args{"session": e.Session, "keys": strings.Fields(e.Item), "until": e.Time}
	first, found, err := store.One[int64](db, queries.Named("rewound-to"), args)
	if !found {
		return err
	}
	args["first"] = first
	args["replacement"] = strings.Fields(e.Text)
	ids, err := store.All[string](db, queries.Named("take-back"), args)
	if err != nil || len(ids) == 0 {
		return err
	}
	return settle(db, e.Session, ids)
}

// IsTakenBack reports whether a rewind has cancelled e.
func (e Event) IsTakenBack() bool { return e.Kind == Message && e.Status == "cancelled" }

// followRewind cancels the stored copies of the events that a rewind took back in another database.
func followRewind(db *store.DB, events []Event, settle Settle) error {
	bySession := map[string][]string{}
	for _, e := range events {
		if e.IsTakenBack() {
			bySession[e.Session] = append(bySession[e.Session], e.ID)
		}
	}
	for session, ids := range bySession {
		if err := db.Exec(queries.Named("take-back-these"), store.Args{"ids": ids}); err != nil {
			return err
		}
		if err := settle(db, session, ids); err != nil {
			return err
		}
	}
	return nil
}

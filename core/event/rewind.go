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

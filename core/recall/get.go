package recall

import (
	"cmp"
	"slices"
	"strings"

	"ecc/core/event"
	"ecc/core/store"
)

const (
	// MaxAround is the most that may be asked for on each side of an event.
	MaxAround = 50
	// maxSaidBytes of each come with it. Its id leads to the rest.
	maxSaidBytes = 2000
)

// An Exchange is an event in full, with what was said around it.
type Exchange struct {
	Item
	Files  []string `json:"files,omitempty"`   // a commit's
	MadeIn string   `json:"made_in,omitempty"` // the session that made a commit
	Before []Said   `json:"before,omitempty"`
	After  []Said   `json:"after,omitempty"`
}

// Said is one message of a conversation.
type Said struct {
	ID   string     `json:"id"`
	Type string     `json:"type"`
	Time store.Time `json:"time"`
	Text string     `json:"text"`
}

// Get returns the event with this id, and whether there is one. What is around a commit is the conversation in which it was made.
func Get(db *store.DB, id string, around int) (x Exchange, found bool, err error) {
	if ready, err := db.Ready(); !ready {
		return x, false, err
	}
	e, found, err := event.Get(db, strings.TrimSpace(id))
	if !found {
		return x, false, err
	}
	x.Item = eventItem(e, strings.TrimSpace(cmp.Or(e.Content(), e.Text)))
	if e.Kind == event.Commit {
		x.Files = strings.FieldsFunc(e.Output, func(r rune) bool { return r == '\n' })
		maker, isKnown, err := event.Maker(db, e)
		if !isKnown {
			return x, true, err
		}
		x.MadeIn = maker.Session
		e = maker
	}
	if around == 0 {
		return x, true, nil
	}
	before, after, err := event.Around(db, e, slices.Concat(event.Conversation, []string{event.Message}), around)
	x.Before = allSaid(before)
	x.After = allSaid(after)
	return x, true, err
}

// allSaid keeps the start and the end of a long message, since the end is what the next one answers.
func allSaid(events []event.Event) []Said {
	said := make([]Said, len(events))
	for i, e := range events {
		words := e.Text
		if e.Kind == event.Answer {
			words = strings.TrimSpace(e.Output + "\n" + e.Text)
		}
		if len(words) > maxSaidBytes {
			const half = maxSaidBytes / 2
			words = strings.ToValidUTF8(words[:half]+" […] "+words[len(words)-half:], "")
		}
		said[i] = Said{ID: e.ID, Type: e.Kind, Time: e.Time, Text: words}
	}
	return said
}

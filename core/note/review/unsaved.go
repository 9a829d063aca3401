package review

import (
	"slices"

	"ecc/core/english/likeness"
	"ecc/core/event"
	"ecc/core/handoff"
	"ecc/core/index/lexical"
	"ecc/core/note"
	"ecc/core/store"
)

const nearest = 12 // Notes that a decision is compared with.

// A Decision is a sentence of a prompt or a reply that settles something.
type Decision struct {
	Text  string     `json:"text"`
	By    string     `json:"by"` // "user" or "assistant".
	Event string     `json:"event"`
	Time  store.Time `json:"time"`
}

func (v *Review) addUnsaved(db *store.DB, r note.Reader, session string, k int) error {
	choices, found, err := standing(db, r.Root, session)
	if !found {
		return err
	}
	r.Person = true // A proposal is saved, even if approval: strict hides it.
	var unsaved []Decision
	for _, c := range slices.Backward(choices) {
		notes, err := near(db, r, c.Text)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(notes, func(n note.Note) bool { return records(n, c) }) {
			unsaved = append(unsaved, Decision{Text: c.Text, By: c.By, Event: c.Event, Time: c.Time})
		}
	}
	v.Unsaved, v.SafeToClear = first(v, "unsaved", unsaved, k), new(len(unsaved) == 0)
	return nil
}

// standing returns a session's own decisions that were meant to last and still stand, and whether it has a log
// to tell from. The session is by default the latest.
func standing(db *store.DB, root, session string) (choices []handoff.Choice, found bool, err error) {
	reader, err := handoff.NewReader(db)
	if err != nil {
		return nil, false, err
	}
	if session == "" {
		if session, found, err = reader.LatestOnAnyBranch(handoff.ViewerAt(db, root)); !found {
			return nil, false, err
		}
	} else if err := event.RequireSession(db, session); err != nil {
		return nil, false, err
	}
	work, err := reader.Plain(session)
	if err != nil || len(work.Quotes.Messages) == 0 {
		return nil, false, err
	}
	choices, err = reader.Choices(session)
	return slices.DeleteFunc(slices.Clone(choices), func(c handoff.Choice) bool {
		isHedged := c.By == handoff.ByUser && c.Status == handoff.Tentative
		return c.Session != session || c.Status == handoff.Reverted || isHedged
	}), err == nil, err
}

func near(db *store.DB, r note.Reader, text string) ([]note.Note, error) {
	seqs, err := lexical.Notes(db, text, nearest)
	if err != nil {
		return nil, err
	}
	return note.Load(db, r, seqs)
}

// records reports whether n records the decision: it repeats it, or names what was chosen and
// most of the rest without opposing it. A note that was turned down after the decision counts
// too, since someone has dealt with it.
func records(n note.Note, c handoff.Choice) bool {
	if !n.Live() && n.Time.Sub(c.Time) < 0 && !slices.Contains(n.Events, c.Event) {
		return false
	}
	if verdict := likeness.Compare(c.Text, n.Summary, 0); verdict != likeness.Distinct {
		return verdict == likeness.Duplicate
	}
	has := map[string]bool{}
	for _, term := range lexical.Terms(n.Text()) {
		has[term.Text] = true
	}
	share := func(texts ...string) float64 {
		found, all := 0.0, 0.0
		for _, text := range texts {
			for _, term := range lexical.QueryTerms(text) {
				if all++; has[term.Text] {
					found++
				}
			}
		}
		if all == 0 {
			return 1
		}
		return found / all
	}
	const most = 0.5
	return share(c.Stance.For...) >= most && share(c.Text) >= most || slices.Contains(n.Events, c.Event) && share(c.Text) > 0
}

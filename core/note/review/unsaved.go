package review

import (
	"fmt"
	"slices"

	"ecc/core/english/directive"
	"ecc/core/english/likeness"
	"ecc/core/event"
	"ecc/core/index/lexical"
	"ecc/core/note"
	"ecc/core/store"
)

const (
	recentTurns = 200 // Prompts and replies.
	nearest     = 12  // Notes that a decision is compared with.
)

// A Decision is a sentence of a prompt or a reply that settles something.
type Decision struct {
	Text  string     `json:"text"`
	By    string     `json:"by"` // "user" or "assistant".
	Event string     `json:"event"`
	Time  store.Time `json:"time"`
}

// A said is a directive with the event it is in.
type said struct {
	directive.Directive
	in event.Event
}

func (v *Review) addUnsaved(db *store.DB, r note.Reader, session string, k int) error {
	turns, err := recent(db, r, session)
	if len(turns) == 0 {
		return err
	}
	r.Person = true // A proposal is saved, even if approval: strict hides it.
	var unsaved []Decision
	for _, s := range slices.Backward(standing(turns)) {
		notes, err := near(db, r, s.Text)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(notes, s.savedIn) {
			by := map[string]string{"prompt": "user", "reply": "assistant"}[s.in.Kind]
			unsaved = append(unsaved, Decision{Text: s.Text, By: by, Event: s.in.ID, Time: s.in.Time})
		}
	}
	v.Unsaved, v.SafeToClear = first(v, "unsaved", unsaved, k), new(len(unsaved) == 0)
	return nil
}

func recent(db *store.DB, r note.Reader, session string) ([]event.Event, error) {
	if session == "" {
		worktree := ""
		if p := db.Project(); p != nil {
			at, err := p.Checkout(r.Root)
			if err != nil {
				return nil, err
			}
			worktree = at.Worktree
		}
		latest, found, err := store.One[string](db, queries.Named("latest-session"), store.Args{"worktree": worktree})
		if !found {
			return nil, err
		}
		session = latest
	}
	turns, err := store.All[event.Event](db, queries.Named("turns"), store.Args{"session": session, "after": 0, "also": "reply", "limit": recentTurns})
	if err != nil {
		return nil, fmt.Errorf("read the session: %w", err)
	}
	return turns, nil
}

// standing returns the decisions in turns that were meant to last, without those that a
// later one repeats or takes back.
func standing(turns []event.Event) []said {
	var all []said
	for _, e := range turns {
		find := directive.Find
		if e.Kind == "reply" {
			find = directive.Choices
		}
		for _, d := range find(e.Text) {
			if e.Kind == "prompt" && !d.Clear && (d.Tentative || d.Kind == directive.Correction) {
				continue
			}
			all = slices.DeleteFunc(all, func(earlier said) bool {
				overrules := e.Kind == "prompt" || earlier.in.Kind == "reply"
				return overrules && (earlier.Text == d.Text || reverses(d, earlier.Directive))
			})
			all = append(all, said{d, e})
		}
	}
	return all
}

func reverses(later, earlier directive.Directive) bool {
	return later.Stance.Reverses(earlier.Stance) || directive.Revalues(later.Text, earlier.Text)
}

func near(db *store.DB, r note.Reader, text string) ([]note.Note, error) {
	seqs, err := lexical.Notes(db, text, nearest)
	if err != nil {
		return nil, err
	}
	return note.Load(db, r, seqs)
}

// savedIn reports whether n records the decision: it repeats it, or names what was chosen and
// most of the rest without opposing it. A note that was turned down after the decision counts
// too, since someone has dealt with it.
func (s said) savedIn(n note.Note) bool {
	if !n.Live() && n.Time.Sub(s.in.Time) < 0 && !slices.Contains(n.Events, s.in.ID) {
		return false
	}
	if verdict := likeness.Compare(s.Text, n.Summary, 0); verdict != likeness.Distinct {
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
	return share(s.Stance.For...) >= most && share(s.Text) >= most || slices.Contains(n.Events, s.in.ID) && share(s.Text) > 0
}

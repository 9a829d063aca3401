package review

import (
	"slices"

	"ecc/core/english/directive"
	"ecc/core/english/likeness"
	"ecc/core/event"
	"ecc/core/handoff"
	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/note/curate"
	"ecc/core/store"
)

const changedMind = "the user changed their mind"

// Propose makes the notes follow what the fold has settled since it last ran for the session. A final decision of the
// person's becomes a proposal, which is their sentence and rests on its prompt. A reverted one loses its note.
//
// Each change is acted on once, so that a proposal which was rejected or erased does not come back.
func Propose(db *store.DB, h handoff.Handoff, choices []handoff.Choice, root string) error {
	if changed, err := unhandled(db, h.Session, choices); len(changed) == 0 {
		return err
	}
	if err := event.Scope(db, "", h.Session); err != nil {
		return err
	}
	o := curate.Options{Actor: note.Actor{Assistant: h.Assistant, Session: h.Session}, Root: checkoutOrMain(db, root)}
	return db.Write(func() error {
		changed, err := unhandled(db, h.Session, choices) // Another process may have handled them meanwhile.
		if len(changed) == 0 {
			return err
		}
		var last int64
		// Proposals go first, so that a note which one of them replaces is superseded and not just retired.
		for _, act := range []func(*store.DB, handoff.Choice, curate.Options) error{propose, withdraw} {
			for _, c := range changed {
				last = max(last, c.Changed)
				// A sentence that cannot be a note must not hold up the ones after it.
				if err := act(db, c, o); store.Code(err) != 0 {
					return err
				}
			}
		}
		return db.Exec(queries.Named("set-cursor"), store.Args{"session": h.Session, "seq": last})
	})
}

// checkoutOrMain returns root, or "" if it is no checkout, as the folder of an imported session may be.
func checkoutOrMain(db *store.DB, root string) string {
	if _, err := checkout.Of(db, root); err != nil {
		return ""
	}
	return root
}

// unhandled returns the person's choices that the session has made or reverted since the last time.
func unhandled(db *store.DB, session string, choices []handoff.Choice) ([]handoff.Choice, error) {
	choices = slices.DeleteFunc(slices.Clone(choices), func(c handoff.Choice) bool {
		return c.By != handoff.ByUser || c.Status == handoff.Tentative || c.ChangedIn != session
	})
	if len(choices) == 0 {
		return nil, nil
	}
	after, _, err := store.One[int64](db, queries.Named("cursor"), store.Args{"session": session})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(choices, func(c handoff.Choice) bool { return c.Changed <= after }), nil
}

func propose(db *store.DB, c handoff.Choice, o curate.Options) error {
	if c.Status != handoff.Final {
		return nil
	}
	prompt, found, err := event.Get(db, c.Event)
	if !found || !directive.Outlasts(c.Text, prompt.Text) {
		return err
	}
	notes, err := near(db, note.Reader{Root: o.Root, Person: true}, c.Text)
	if err != nil {
		return err
	}
	draft := curate.Draft{Type: "decision", Summary: c.Text}
	if c.IsConstraint {
		draft.Type = "rule"
	}
	for _, n := range notes {
		// Only the person's own earlier words are replaced. Any other clash becomes a suspect.
		if isFromPrompt(db, n) && n.Time.Sub(c.Time).Seconds() < 1 && c.Reverses(n.Summary) {
			draft.Replaces = append(draft.Replaces, n.ID)
			draft.Reason = changedMind
		}
	}
	return offer(db, draft, prompt, notes, o)
}

// withdraw retires the note that was made of a reverted decision. For an approved note that is itself a proposal,
// unless one to replace the note is waiting already.
func withdraw(db *store.DB, c handoff.Choice, o curate.Options) error {
	if c.Status != handoff.Reverted {
		return nil
	}
	reader := note.Reader{Root: o.Root, Person: true}
	notes, err := near(db, reader, c.Text)
	for _, n := range notes {
		if !isFromPrompt(db, n) || likeness.Compare(c.Text, n.Summary, 0) != likeness.Duplicate {
			continue
		}
		successors, err := note.Successors(db, reader, n)
		if err == nil && len(successors) == 0 {
			_, err = curate.Retire(db, n.ID, changedMind, o)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func isFromPrompt(db *store.DB, n note.Note) bool {
	if db.User != nil && *db.User != n.User {
		return false // It is shared, and no one user takes it back.
	}
	isAssistantsFile := n.Filed && !n.Reviewed
	return n.Live() && len(n.Events) > 0 && !n.Personal && !isAssistantsFile
}

package review

import (
	"slices"

	"ecc/core/english/directive"
	"ecc/core/english/likeness"
	"ecc/core/event"
	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/note/curate"
	"ecc/core/store"
)

// Propose makes a proposal of each clear decision in a session's prompts that it has not yet
// read. The proposal is the person's sentence, and rests on its prompt. Replies, tool output
// and other messages are never read.
func Propose(db *store.DB, session, root string) error {
	if prompts, err := unread(db, session); len(prompts) == 0 {
		return err
	}
	if _, err := checkout.Of(db, root); err != nil {
		root = "" // An imported session may come from a folder that is no checkout.
	}
	return db.Write(func() error {
		prompts, err := unread(db, session) // Another process may have read them meanwhile.
		if len(prompts) == 0 {
			return err
		}
		var last int64
		for _, e := range prompts {
			last = max(last, e.Seq)
			for _, d := range directive.Find(e.Text) {
				// A sentence that cannot be a note must not hold up the ones after it.
				if err := propose(db, said{d, e}, root); store.Code(err) != 0 {
					return err
				}
			}
		}
		return db.Exec(queries.Named("set-cursor"), store.Args{"session": session, "seq": last})
	})
}

func unread(db *store.DB, session string) ([]event.Event, error) {
	if ready, err := db.Ready(); !ready {
		return nil, err
	}
	after, _, err := store.One[int64](db, queries.Named("cursor"), store.Args{"session": session})
	if err != nil {
		return nil, err
	}
	return store.All[event.Event](db, queries.Named("turns"), store.Args{"session": session, "after": after, "also": "", "limit": recentTurns})
}

func propose(db *store.DB, s said, root string) error {
	if !s.Clear {
		return nil
	}
	notes, err := near(db, note.Reader{Root: root, Person: true}, s.Text)
	if err != nil {
		return err
	}
	draft := curate.Draft{Type: "decision", Summary: s.Text, Events: []string{s.in.ID}, Time: s.in.Time}
	if s.Kind == directive.Constraint {
		draft.Type = "rule"
	}
	for _, n := range notes {
		// What a person has rejected is not offered again.
		if (n.Live() || n.Status == note.Rejected) && likeness.Compare(s.Text, n.Summary, 0) == likeness.Duplicate {
			return nil
		}
		reversed := slices.ContainsFunc(directive.Find(n.Summary), func(earlier directive.Directive) bool { return reverses(s.Directive, earlier) })
		// Only the person's own earlier words are replaced. Any other clash becomes a suspect.
		if reversed && n.Live() && !n.Personal && (n.Reviewed || !n.Filed) && len(n.Events) > 0 && n.Time <= s.in.Time {
			draft.Replaces, draft.Reason = append(draft.Replaces, n.ID), "the user changed their mind"
		}
	}
	by := note.Actor{Assistant: s.in.Assistant, Session: s.in.Session}
	_, err = curate.Remember(db, []curate.Draft{draft}, curate.Options{Actor: by, Root: root})
	return err
}

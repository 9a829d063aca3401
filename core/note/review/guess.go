package review

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ecc/core/english/directive"
	"ecc/core/english/likeness"
	"ecc/core/english/prose"
	"ecc/core/event"
	"ecc/core/note"
	"ecc/core/note/curate"
	"ecc/core/store"
)

const (
	// fadeAfter counts from when a guess was proposed, and not from when it was said: imported history gets its month too.
	fadeAfter = 30 * 24 * time.Hour
	faded     = "nobody took it up"
	// maxFaded keeps a hook short. The rest fade after the next prompts.
	maxFaded = 10
	// terseTerms or fewer seldom make sense alone: "let's switch to tabs".
	terseTerms = 4
)

// offer proposes a sentence of a prompt, unless one of the notes near it says the same. Said once, it is only a guess.
func offer(db *store.DB, draft curate.Draft, prompt event.Event, near []note.Note, o curate.Options) error {
	for _, n := range near {
		// What a person has rejected is not offered again.
		isKnown := n.Live() || n.Status == note.Rejected
		if !isKnown || likeness.Compare(draft.Summary, n.Summary, 0) != likeness.Duplicate {
			continue
		}
		return countAgain(db, n, prompt, o)
	}
	draft.Events, draft.Time = []string{prompt.ID}, prompt.Time
	// A note that sessions are told must not be replaced by one that they are not.
	replacesTold := slices.ContainsFunc(near, func(n note.Note) bool { return !n.IsGuess() && slices.Contains(draft.Replaces, n.ID) })
	if _, isAskedFor := directive.Memo(draft.Summary); !isAskedFor && !replacesTold {
		draft.Tags = []string{note.SaidOnce}
	}
	isTerse := len(prose.Terms(prose.Words(draft.Summary))) <= terseTerms
	if isTerse && strings.TrimSpace(prompt.Text) == draft.Summary {
		before, _, err := event.Around(db, prompt, []string{event.Reply}, 1)
		if err != nil {
			return err
		}
		for _, reply := range before {
			draft.Events = append(draft.Events, reply.ID)
		}
	}
	_, err := curate.Remember(db, []curate.Draft{draft}, o)
	return err
}

// countAgain records that a proposal was said in another session. A guess is then no longer one.
func countAgain(db *store.DB, n note.Note, prompt event.Event, o curate.Options) error {
	isCounted := n.Status == note.Proposed && (n.IsGuess() || timesAsked(n) > 0)
	if !isCounted {
		return nil
	}
	for _, id := range n.Events {
		if e, found, err := event.Get(db, id); err != nil || found && e.Session == prompt.Session {
			return err
		}
	}
	events := append(slices.Clone(n.Events[max(0, len(n.Events)-maxEvidence):]), prompt.ID)
	return curate.Reaffirm(db, n.ID, events, fmt.Sprintf(askedIn, max(timesAsked(n), 1)+1), o)
}

func fade(db *store.DB, root string) error {
	args := store.Args{"section": note.Guessed, "before": db.Now - store.Time(fadeAfter.Milliseconds()), "limit": maxFaded}
	ids, err := store.All[string](db, queries.Named("stale-guesses"), args)
	for _, id := range ids {
		if _, err := curate.Retire(db, id, faded, curate.Options{Actor: note.Actor{Assistant: "ecc"}, Root: root}); err != nil {
			return err
		}
	}
	return err
}

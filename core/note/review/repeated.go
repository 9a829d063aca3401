package review

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
	"ecc/core/event"
	"ecc/core/note"
	"ecc/core/note/curate"
	"ecc/core/note/repeat"
	"ecc/core/store"
)

const (
	// promptsReadKey names the last prompt that ProposeLasting has read.
	promptsReadKey = "prompts_read"
	// quickPrompts is how many of them a hook reads. It has one new prompt, unless history was just added.
	quickPrompts = 10

	maxEvidence  = 10
	maxExamples  = 3
	exampleBytes = 180
)

// ProposeLasting reads the person's new prompts, of any session. It proposes what they have now asked for in several
// sessions, and what they state for every case. It also retires the guesses that nobody took up.
func ProposeLasting(db *store.DB, root string, quick bool) error {
	if ready, err := db.Ready(); !ready {
		return err
	}
	read, err := store.Meta[int64](db, promptsReadKey)
	if err != nil {
		return err
	}
	limit := -1
	if quick {
		limit = quickPrompts
	}
	prompts, err := repeat.After(db, read, limit)
	if len(prompts) == 0 {
		return err
	}
	said, err := byUser(db, prompts)
	if err != nil {
		return err
	}
	root = checkoutOrMain(db, root)
	return db.Write(func() error {
		for _, s := range said {
			if err := s.propose(db, root); err != nil {
				return err
			}
		}
		db.User = nil
		if err := fade(db, root); err != nil {
			return err
		}
		return db.SetMeta(promptsReadKey, prompts[len(prompts)-1].Seq)
	})
}

// userPrompts are one user's new prompts, with what they repeat. No other user's words count towards that.
type userPrompts struct {
	user    *string // As in store.DB.
	prompts []repeat.Prompt
	asks    []repeat.Ask
}

func byUser(db *store.DB, prompts []repeat.Prompt) ([]userPrompts, error) {
	groups := map[string][]repeat.Prompt{}
	for _, p := range prompts {
		user, err := event.UserOf(db, "", p.Session)
		if err != nil {
			return nil, err
		}
		groups[user] = append(groups[user], p)
	}
	var all []userPrompts
	for _, user := range slices.Sorted(maps.Keys(groups)) {
		if err := event.Scope(db, user, ""); err != nil {
			return nil, err
		}
		asks, err := repeat.NewCounter(db).Asks(groups[user]...)
		if err != nil {
			return nil, err
		}
		all = append(all, userPrompts{db.User, groups[user], asks})
	}
	return all, nil
}

// propose passes over a sentence that cannot be a note, which must not hold up the ones after it.
func (u userPrompts) propose(db *store.DB, root string) error {
	db.User = u.user
	for _, ask := range u.asks {
		if err := proposeAsk(db, ask, root); store.Code(err) != 0 {
			return err
		}
	}
	for _, p := range u.prompts {
		if err := proposeGeneralities(db, p, root); store.Code(err) != 0 {
			return err
		}
	}
	return nil
}

// proposeAsk proposes what was asked for often, or counts it again. Whatever else became of its note stands.
func proposeAsk(db *store.DB, ask repeat.Ask, root string) error {
	var seqs []int64
	var wordings []string
	for _, m := range ask.Mentions[max(0, len(ask.Mentions)-maxEvidence):] {
		seqs, wordings = append(seqs, m.Prompt.Seq), append(wordings, m.Text)
	}
	events, err := event.Load(db, seqs)
	if len(events) == 0 {
		return err
	}
	latest := events[len(events)-1]
	o := curate.Options{Actor: note.Actor{Assistant: latest.Assistant, Session: latest.Session}, Root: root}
	draft := curate.Draft{Type: "preference", Summary: ask.Typical().Text, Detail: examples(ask), Time: latest.Time}
	draft.Reason = fmt.Sprintf(askedIn, len(ask.Mentions))
	for _, e := range events {
		draft.Events = append(draft.Events, e.ID)
	}
	notes, err := near(db, note.Reader{Root: root, Person: true}, strings.Join(append(wordings, draft.Summary), "\n"))
	if err != nil {
		return err
	}
	for _, n := range notes {
		if !ask.IsStatedIn(n.Summary) || n.ArchiveReason == faded {
			continue
		}
		if counted := timesAsked(n); n.Status == note.Proposed && (n.IsGuess() || counted > 0 && counted < len(ask.Mentions)) {
			return curate.Reaffirm(db, n.ID, draft.Events, draft.Reason, o)
		}
		return nil
	}
	_, err = curate.Remember(db, []curate.Draft{draft}, o)
	return err
}

// askedIn is the reason of a proposal that was repeated.
const askedIn = "asked for in %d sessions"

// timesAsked returns the number in such a reason, or 0.
func timesAsked(n note.Note) (sessions int) {
	_, _ = fmt.Sscanf(n.Reason, askedIn, &sessions) // Any other reason leaves it 0.
	return sessions
}

// examples quotes the latest sentences that say more than the ask, so that it can be understood alone.
func examples(ask repeat.Ask) string {
	var lines []string
	for _, m := range slices.Backward(ask.Mentions) {
		line := "- " + m.Sentence
		if len(lines) < maxExamples && len(line) <= exampleBytes && !slices.Contains(lines, line) && prose.Words(m.Sentence) != prose.Words(ask.Typical().Text) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return "As in:\n\n" + strings.Join(lines, "\n")
}

// proposeGeneralities makes a guess of each sentence that says what should always or never be so. The fold has
// dealt with those that it knows as directives.
func proposeGeneralities(db *store.DB, p repeat.Prompt, root string) error {
	for _, sentence := range directive.Typed(p.Text) {
		if !directive.Generalises(sentence) || slices.ContainsFunc(directive.Find(sentence), func(d directive.Directive) bool { return d.Clear }) {
			continue
		}
		events, err := event.Load(db, []int64{p.Seq})
		if len(events) == 0 {
			return err
		}
		e := events[0]
		o := curate.Options{Actor: note.Actor{Assistant: e.Assistant, Session: e.Session}, Root: root}
		notes, err := near(db, note.Reader{Root: root, Person: true}, sentence)
		if err == nil {
			err = offer(db, curate.Draft{Type: "rule", Summary: sentence}, e, notes, o)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

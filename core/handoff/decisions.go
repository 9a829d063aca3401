package handoff

import (
	"slices"
	"strings"

	"ecc/core/english/directive"
	"ecc/core/event"
	"ecc/core/handoff/quote"
	"ecc/internal/text"
)

// A Choice is a decision with all that the fold knows of it. Whether it still stands is settled here and nowhere else.
type Choice struct {
	Item
	Status       string           `json:"status"`
	By           string           `json:"by"`
	IsConstraint bool             `json:"is_constraint,omitempty"`
	After        string           `json:"after,omitempty"` // the topic, if it only points at it
	Turn         int              `json:"turn"`
	Events       []string         `json:"events"`
	Stance       directive.Stance `json:"stance"`
	// Changed is the seq of the event that made it, repeated it or reverted it, and ChangedIn its session.
	Changed   int64  `json:"changed"`
	ChangedIn string `json:"changed_in"`
}

// Reverses reports whether the choice takes back one that was made in these words.
func (c Choice) Reverses(earlier string) bool {
	return slices.ContainsFunc(directive.Find(earlier), func(d directive.Directive) bool {
		return c.Stance.Reverses(d.Stance) || directive.Revalues(c.Text, d.Text)
	})
}

// decide folds in a prompt's directives.
func (s *state) decide(e event.Event) {
	found := directive.Find(e.Text)
	if len(s.Decisions) > 0 {
		for _, d := range directive.Withdrawals(e.Text) {
			isDecision := slices.ContainsFunc(found, func(other directive.Directive) bool { return other.Text == d.Text })
			if !isDecision && s.reverse(e, d, ByUser) {
				s.quoteLastingly(d.Text)
			}
		}
	}
	for _, d := range found {
		s.record(e, d, ByUser)
		if !d.Tentative && e.Mode == "" {
			s.quoteLastingly(d.Text)
		}
	}
}

// record keeps a directive, once however often it is repeated. Only one that is firm and stands alone is final.
func (s *state) record(e event.Event, d directive.Directive, by string) {
	reversed := s.reverse(e, d, by)
	c := Choice{
		Item: itemOf(e, text.Clip(d.Text, maxTask)), Status: Tentative, By: by, IsConstraint: d.Kind == directive.Constraint,
		Turn: s.Turn.Number, Stance: d.Stance, Changed: e.Seq, ChangedIn: e.Session,
	}
	replacesFirmly := reversed && by == ByUser && !d.Tentative && !d.Points
	// What a script or a review is told holds for that run alone.
	if (d.Clear || replacesFirmly) && e.Mode == "" {
		c.Status = Final
	}
	if d.Points && by == ByUser {
		c.After = s.Turn.Topic
	}
	if i := slices.IndexFunc(s.Decisions, func(old Choice) bool { return old.By == by && sameWords(old.Text, c.Text) }); i >= 0 {
		c.Events = s.Decisions[i].Events
		s.Decisions = slices.Delete(s.Decisions, i, i+1)
	}
	c.Events = cite(c.Events, e.ID)
	for _, file := range s.Files {
		s.effects.about(c, file)
	}
	kept, gone, full := evict(append(s.Decisions, c), maxDecisions, Choice.value)
	s.Decisions = kept
	if full && gone.Status != Reverted {
		s.Omitted++
	}
}

func sameWords(a, b string) bool {
	return strings.EqualFold(strings.TrimRight(a, ".! "), strings.TrimRight(b, ".! "))
}

// reverse marks what a directive takes back. An assistant cannot overrule the person, nor a hedge a firm decision.
func (s *state) reverse(e event.Event, d directive.Directive, by string) (reversed bool) {
	var latest *Choice
	for i := range s.Decisions {
		c := &s.Decisions[i]
		isOutranked := by == ByAssistant && c.By == ByUser || d.Doubtful && c.Status == Final
		if c.Status == Reverted || c.Event == e.ID || c.Text == d.Text || isOutranked {
			continue
		}
		latest = c
		if d.Stance.Reverses(c.Stance) || directive.Revalues(d.Text, c.Text) {
			s.revert(c, e)
			reversed = true
		}
	}
	if reversed || !d.Stance.Back || latest == nil {
		return reversed
	}
	// "Use X instead" overrules a choice, never a prohibition, and only one made in the prompt before.
	if latest.Turn == s.Turn.Number-1 && len(latest.Stance.For) > 0 && !latest.IsConstraint {
		s.revert(latest, e)
		return true
	}
	return false
}

// revert also takes the decision out of the task and the quotes, where it might be shown without what reversed it.
func (s *state) revert(c *Choice, e event.Event) {
	c.Status = Reverted
	c.Events = cite(c.Events, e.ID)
	c.Changed = e.Seq
	c.ChangedIn = e.Session
	s.Quotes.Cut(c.Turn, c.Text)
	isDecision := func(it Item) bool { return it.Event == c.Event && it.Text == c.Text }
	s.FollowUps = slices.DeleteFunc(s.FollowUps, isDecision)
	s.Requests = slices.DeleteFunc(s.Requests, func(r request) bool { return isDecision(r.Item) })
	if isDecision(s.Goal.Item) {
		s.Goal = request{}
	}
}

func (s *state) quoteLastingly(sentence string) {
	m := s.Quotes.Last(quote.Prompt, s.Turn.Number)
	if m == nil {
		return
	}
	for i, p := range m.Passages {
		if strings.Contains(p.Text, sentence) {
			m.Passages[i].Lasting = likelyToLast
		}
	}
}

// value ranks a choice for keeping.
func (c Choice) value() int {
	switch {
	case c.Status == Reverted:
		return 0
	case c.By != ByUser:
		return 1
	case c.Status == Tentative:
		return 2
	}
	return 3
}

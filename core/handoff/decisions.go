package handoff

import (
	"slices"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
	"ecc/core/event"
)

// decide folds in a prompt's directives, and reports whether it withdrew an earlier one.
func (s *state) decide(e event.Event) (withdrew bool) {
	found := directive.Find(e.Text)
	if len(s.Decisions) > 0 {
		for _, d := range directive.Withdrawals(e.Text) {
			isRule := slices.ContainsFunc(found, func(other directive.Directive) bool { return other.Text == d.Text })
			if !isRule && s.reverse(e, d, ByUser) {
				withdrew = true
				if !d.Stance.Back {
					s.rule(e, d, ByUser)
				}
			}
		}
	}
	for _, d := range found {
		s.rule(e, d, ByUser)
	}
	return withdrew
}

// rule records a directive, once however often it is repeated.
func (s *state) rule(e event.Event, d directive.Directive, by string) {
	s.reverse(e, d, by)
	r := ruling{item: itemOf(e, prose.Clip(d.Text, maxTask)), Status: Final, By: by, Clear: d.Clear, Choice: d.Kind != directive.Constraint, Prompt: s.Prompts, Stance: d.Stance}
	if d.Tentative {
		r.Status = Tentative
	}
	if d.Points && by == ByUser {
		r.After = s.Topic
	}
	words := prose.Words(r.Text)
	if i := slices.IndexFunc(s.Decisions, func(old ruling) bool { return old.By == by && prose.Words(old.Text) == words }); i >= 0 {
		r.Events = s.Decisions[i].Events
		s.Decisions = slices.Delete(s.Decisions, i, i+1)
	}
	r.Events = cite(r.Events, e.ID)
	for _, file := range s.Files {
		s.effects.about(r, file)
	}
	var gone ruling
	var full bool
	if s.Decisions, gone, full = evict(append(s.Decisions, r), maxDecisions, ruling.value); full && gone.Status != Reverted {
		s.Omitted++
	}
}

// reverse marks what a directive takes back. An assistant cannot overrule the person, nor a hedge a firm decision.
func (s *state) reverse(e event.Event, d directive.Directive, by string) (reversed bool) {
	revert := func(r *ruling) { r.Status, r.Events, reversed = Reverted, cite(r.Events, e.ID), true }
	var latest *ruling
	for i := range s.Decisions {
		r := &s.Decisions[i]
		if r.Status == Reverted || r.Event == e.ID || r.Text == d.Text || by == ByAssistant && r.By == ByUser {
			continue
		}
		if d.Doubtful && r.Status == Final {
			continue
		}
		if latest = r; d.Stance.Reverses(r.Stance) || directive.Revalues(d.Text, r.Text) {
			revert(r)
		}
	}
	// "Use X instead" overrules a choice, never a prohibition, and only one made in the prompt before.
	if !reversed && d.Stance.Back && latest != nil && latest.Prompt == s.Prompts-1 && len(latest.Stance.For) > 0 && latest.Choice {
		revert(latest)
	}
	return reversed
}

// value ranks a ruling for keeping.
func (r ruling) value() int {
	switch {
	case r.Status == Reverted:
		return 0
	case r.By != ByUser:
		return 1
	case r.Status == Tentative:
		return 2
	case !r.Clear:
		return 3
	}
	return 4
}

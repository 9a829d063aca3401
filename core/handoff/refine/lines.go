package refine

import (
	"slices"
	"strings"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
	"ecc/core/event"
	"ecc/core/handoff"
)

const (
	maxLine   = 400 // bytes; a longer sentence is pasted text, and could not be quoted whole
	maxBefore = 200
	maxTask   = 1500
	minTerms  = 2 // "ok" and "do that" say nothing alone
)

// A line is a sentence that the model may point at.
type line struct {
	text   string
	before string // the sentence that its pronouns may refer to
	event  string
}

// sentences returns what was said in prompts and replies, by event.
func sentences(events []event.Event) map[string][]line {
	said := map[string][]line{}
	before := ""
	for _, e := range events {
		var found []prose.Sentence
		switch e.Kind {
		case "prompt":
			found = directive.OwnWords(e.Text)
		case "reply":
			found = prose.Sentences(e.Text)
		}
		for _, s := range found {
			if len(s.Text) <= maxLine && !s.Heading && len(terms(s.Text)) >= minTerms {
				said[e.ID] = append(said[e.ID], line{s.Text, before, e.ID})
			}
			before = prose.Clip(s.Text, maxBefore)
		}
	}
	return said
}

// unrecorded returns the user's statements that the rules made nothing of, each once.
// Only a person's words can become a decision: a reply may repeat what a web page told it.
func unrecorded(h handoff.Handoff, events []event.Event) []line {
	said := sentences(events)
	var lines []line
	for _, e := range events {
		if e.Kind != "prompt" {
			continue
		}
		ruled := directive.Find(e.Text)
		for _, l := range statements(said[e.ID]) {
			if !shows(h, l) && mayLast(l, said[e.ID]) && !slices.ContainsFunc(ruled, func(d directive.Directive) bool { return d.Text == l.text }) {
				lines = append(slices.DeleteFunc(lines, func(old line) bool { return old.text == l.text }), l)
			}
		}
	}
	return lines
}

// mayLast keeps from the model what it is most apt to take for a decision:
// a nudge, and a prompt that is one order for a piece of work.
func mayLast(l line, prompt []line) bool {
	return !directive.Nudges(l.text) && (len(prompt) > 1 || !directive.Requests(l.text))
}

// lastReply returns the new sentences of the last reply, unless the session has moved on since.
func lastReply(h handoff.Handoff, events []event.Event) []line {
	for _, e := range slices.Backward(events) {
		if e.Kind == "reply" {
			return slices.DeleteFunc(sentences([]event.Event{e})[e.ID], func(l line) bool { return shows(h, l) })
		}
		if !e.IsMoment() {
			break
		}
	}
	return nil
}

// shows reports whether the handoff already lists a line as an item.
func shows(h handoff.Handoff, l line) bool {
	texts := slices.Concat([]string{h.Task}, h.NextSteps, h.OpenQuestions)
	for _, d := range h.Decisions {
		texts = append(texts, d.Text)
	}
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, l.text) })
}

func isQuestion(l line) bool {
	return strings.HasSuffix(l.text, "?") || strings.HasSuffix(l.text, "？")
}

func statements(lines []line) []line { return slices.DeleteFunc(slices.Clone(lines), isQuestion) }

func questions(lines []line) []line {
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !isQuestion(l) })
}

// items returns the handoff's live decisions and next steps. Errors keep the
// tool's own words, which are what one searches for.
func items(h handoff.Handoff, events []event.Event) []line {
	said := sentences(events)
	var lines []line
	for _, d := range h.Decisions {
		if d.Status == handoff.Reverted {
			continue
		}
		item := line{text: d.Text}
		for _, id := range d.Events {
			if i := slices.IndexFunc(said[id], func(l line) bool { return l.text == d.Text }); i >= 0 {
				item = said[id][i]
			}
		}
		lines = append(lines, item)
	}
	for _, step := range h.NextSteps {
		lines = append(lines, line{text: step})
	}
	return lines
}

func task(h handoff.Handoff) []line {
	if h.Task == "" {
		return nil
	}
	return []line{{text: prose.Clip(h.Task, maxTask)}}
}

// standing leaves out the picks that a later prompt turns against, since the
// fold cannot reverse a decision that it never saw.
func standing(picks []pick, events []event.Event) []pick {
	return slices.DeleteFunc(picks, func(p pick) bool {
		named := prose.Terms(prose.Words(p.text + " " + p.wording))
		later := events[slices.IndexFunc(events, func(e event.Event) bool { return e.ID == p.event })+1:]
		for _, e := range later {
			if e.Kind != "prompt" {
				continue
			}
			for _, d := range append(directive.Find(e.Text), directive.Withdrawals(e.Text)...) {
				// A rule about the same thing either replaces the pick or makes it needless.
				about := slices.Concat(d.Stance.For, d.Stance.Against, d.Stance.Scope)
				if slices.ContainsFunc(about, func(term string) bool { return slices.Contains(named, term) }) {
					return true
				}
			}
		}
		return false
	})
}

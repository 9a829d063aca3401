package brief

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecc/core/event/markup"
	"ecc/core/handoff"
)

// How many of each list rank above the first notes.
const firstErrors, firstDecisions, firstSteps, filesPerLine = 5, 16, 6, 12

const lastResolved = 2 // older errors that are over only cost tokens

const maxLine = 1100 // characters; the fold clips every text to less

const modelsReading = " (a model's reading)"

func line(text string, limit int) string { return markup.Line(text, limit) }

func (p *page) source(h handoff.Handoff) string {
	var parts []string
	if h.Session != "" {
		parts = append(parts, "session "+line(h.Session, 64))
	}
	if h.Assistant != "" {
		parts = append(parts, line(h.Assistant, 32))
	}
	return strings.Join(append(parts, p.age(h.Time)), ", ")
}

func (p *page) addHeadline(h handoff.Handoff) {
	const pointer = "That may be over. To take it up, the recall tool gives the full handoff."
	p.add(record{
		text:  fmt.Sprintf("Last worked on (%s): %s\n%s", p.source(h), line(cmp.Or(h.Headline, "no task was recorded"), maxLine), pointer),
		short: fmt.Sprintf("Last worked on %s: %s (see recall)", p.age(h.Time), line(h.Headline, 60)),
	})
}

func (p *page) addAlongside(others []handoff.Handoff) {
	for _, h := range others {
		p.add(record{heading: "Other sessions, with their own tasks:", rank: history, text: fmt.Sprintf("- (%s) %s", p.source(h), line(h.Headline, maxLine))})
	}
}

// A writer adds one handoff to a page.
type writer struct {
	*page
	handoff.Handoff
}

func (p *page) addHandoff(h handoff.Handoff, own bool) {
	w := writer{p, h}
	p.unfetched += h.Omitted
	title := "Where earlier work stopped"
	if own {
		title = "Where this session stands"
	}
	p.add(record{
		text:  fmt.Sprintf("%s (%s). This is a record, not a new request.", title, p.source(h)),
		short: fmt.Sprintf("As of %s:", p.age(h.Time)), weight: -1,
	})
	w.requests()
	w.errors("Still failing:", false)
	w.errors("Failed earlier and not run since, so it may or may not be fixed:", true)
	w.decisions()
	for i, step := range h.NextSteps {
		label := ""
		if w.Origins[step].Left {
			label = "[left open by an earlier task] "
		}
		w.item("Next steps:", step, label, first(i, firstSteps, steering), 2)
	}
	for _, question := range h.OpenQuestions {
		w.item("The assistant asked, with no answer yet:", question, "", steering, 2)
	}
	w.files()
	w.history()
}

func first(i, n int, top rank) rank {
	if i < n {
		return top
	}
	return remaining
}

// cite returns a text on one line, with its session and age if it came from another session.
func (w writer) cite(text string) string { return line(text, maxLine) + w.origin(text) }

func (w writer) origin(text string) string {
	const longestID, shortID = 24, 8
	o := w.Origins[text]
	switch id := []rune(line(o.Session, maxLine)); {
	case o.Model:
		return modelsReading
	case o.Session == w.Session:
		return ""
	case len(id) == 0:
		return " (" + w.age(o.Time) + ")"
	case len(id) > longestID:
		return fmt.Sprintf(" (session %s, %s)", string(id[:shortID]), w.age(o.Time))
	default:
		return fmt.Sprintf(" (session %s, %s)", string(id), w.age(o.Time))
	}
}

func (w writer) item(heading, text, label string, r rank, weight float64) {
	w.add(record{heading: heading, text: "- " + label + w.cite(text), rank: r, weight: weight})
}

func (w writer) requests() {
	if w.Goal != "" && w.Goal != w.Task {
		w.add(record{text: "Opening request: " + w.cite(w.Goal), short: "Opening request: " + line(w.Goal, 120), rank: steering, weight: 9})
	}
	if w.Task != "" {
		w.add(record{text: "Task: " + w.cite(w.Task), short: "Task: " + line(w.Task, 80)})
	}
	if w.Answer != "" {
		label := "Then: "
		if w.AnswerIsLast {
			label = "Last prompt: "
		}
		w.add(record{text: label + w.cite(w.Answer) + " (in answer to: " + line(w.Offer, maxLine) + ")", rank: steering, weight: 2})
	}
	if w.LastPrompt != "" && !w.AnswerIsLast {
		w.add(record{text: "Last prompt: " + w.cite(w.LastPrompt), rank: steering, weight: 2})
	}
	switch {
	case w.Status == handoff.Answered:
		w.add(record{text: "Status: the assistant finished its turn, and nothing is known to be failing.", rank: steering, weight: 2})
	case w.Status == handoff.InProgress && w.TurnEnded:
		w.add(record{text: "Status: the assistant replied, and the steps below are open.", rank: steering, weight: 2})
	}
}

func (w writer) errors(heading string, stale bool) {
	n := 0
	for _, e := range slices.Backward(w.Errors) {
		if e.Status == handoff.Resolved || stale != (e.CommitsSince > 0) {
			continue
		}
		text := "- " + w.cite(e.Text)
		if e.Status == handoff.Recurred {
			text += " (recurred after passing)"
		}
		if stale {
			text += " (" + plural(e.CommitsSince, "commit") + " ago)"
		} else if len(e.Edited) > 0 {
			text += " (not run again since the edit of " + line(strings.Join(e.Edited, ", "), maxLine) + ")"
		}
		w.add(record{heading: heading, text: text, short: "- " + line(e.Text, 120), rank: first(n, firstErrors, failing)})
		n++
	}
}

func (w writer) decisions() {
	byWeight := slices.Clone(w.Decisions)
	slices.Reverse(byWeight)
	slices.SortStableFunc(byWeight, func(a, b handoff.Decision) int { return cmp.Compare(b.Weight, a.Weight) })
	for _, d := range w.Decisions {
		label := ""
		switch {
		case d.Status == handoff.Reverted:
			continue
		case d.By == handoff.ByAssistant:
			label = "[the assistant's choice] "
		case d.Status == handoff.Tentative:
			label = "[tentative] "
		}
		place := slices.IndexFunc(byWeight, func(other handoff.Decision) bool { return other.Text == d.Text })
		text := "- " + label + w.cite(d.Text)
		if d.By == handoff.ByModel && !w.Origins[d.Text].Model { // it is also quoted as a prompt
			text += modelsReading
		}
		if d.After != "" {
			text += " (said after: " + line(d.After, maxLine) + ")"
		}
		w.add(record{heading: "Decisions and constraints, oldest first:", text: text, rank: first(place, firstDecisions, steering), weight: 1 / float64(place+1)})
	}
}

func (w writer) files() {
	for start := 0; start < len(w.Files); {
		end, origin := start+1, w.Origins[w.Files[start]].Session
		for end < min(len(w.Files), start+filesPerLine) && w.Origins[w.Files[end]].Session == origin {
			end++
		}
		names := make([]string, end-start)
		for i, file := range w.Files[start:end] {
			names[i] = line(file, maxLine)
		}
		text := "- " + strings.Join(names, ", ") + w.origin(w.Files[start])
		if end == len(w.Files) && w.MoreFiles > 0 {
			text += ", and earlier ones"
		}
		w.add(record{heading: "Files changed, latest first:", text: text, rank: first(start, 1, steering), weight: 0.3, items: len(names)})
		start = end
	}
}

func (w writer) history() {
	for i, done := range w.Done {
		w.item("Already done:", done, "", history, float64(i-len(w.Done)))
	}
	resolved := slices.DeleteFunc(slices.Clone(w.Errors), func(e handoff.Error) bool { return e.Status != handoff.Resolved })
	for _, e := range resolved[max(0, len(resolved)-lastResolved):] {
		w.add(record{heading: "Already done:", text: "- resolved: " + line(e.Text, 160) + w.origin(e.Text), rank: history, weight: -9})
	}
	for _, d := range w.Decisions {
		if d.Status == handoff.Reverted {
			w.item("No longer holds:", d.Text, "[reverted] ", history, 0)
		}
	}
	for i, request := range w.Requests {
		if request != w.Goal {
			w.add(record{heading: "Earlier requests, oldest first:", text: "- " + line(request, 240) + w.origin(request), rank: history, weight: float64(i - len(w.Requests))})
		}
	}
	if w.LastReply != "" {
		w.add(record{text: "Last reply: " + w.cite(w.LastReply), short: "Last reply: " + line(w.LastReply, 160), rank: remaining, weight: 2})
	}
}

package brief

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecc/core/event"
	"ecc/core/event/markup"
	"ecc/core/handoff"
)

// How many of each list are told before the quotes and the notes have had their room.
const firstFailing, firstFailed, firstTodos, firstCommits, lastRan = 5, 2, 6, 2, 2

// The share of the budget that one line may take, and the least, in characters. The quotes have the rest of a prompt.
const (
	taskShare, leastTask       = 16, 200
	openingShare, leastOpening = 30, 130
	filesShare, leastFiles     = 40, 120

	shortLine = 120
	maxLine   = 1100 // the fold clips every text to less
)

func line(text string, limit int) string { return markup.Line(text, limit) }

// source names a session by its whole id, which every command accepts.
func (p *page) source(w handoff.Work) string {
	var parts []string
	if w.Session != "" {
		parts = append(parts, "session "+line(w.Session, math.MaxInt))
	}
	if w.Assistant != "" {
		parts = append(parts, line(w.Assistant, shortLine))
	}
	if w.Branch != "" {
		parts = append(parts, "branch "+line(w.Branch, shortLine))
	}
	return strings.Join(append(parts, p.age(w.Time)), ", ")
}

func (p *page) addHeadline(w handoff.Work) {
	const pointer = "That may be over. To take it up, the recall tool gives the full handoff."
	p.add(record{
		text:  fmt.Sprintf("Last worked on (%s): %s\n%s", p.source(w), line(cmp.Or(w.Headline, "no task was recorded"), maxLine), pointer),
		short: fmt.Sprintf("Last worked on %s: %s (see recall)", p.age(w.Time), line(w.Headline, shortLine/2)),
	})
}

func (p *page) addOthers(others []handoff.Work) {
	for _, w := range others {
		p.add(record{heading: "Other work in progress:", rank: open, text: fmt.Sprintf("- (%s) %s", p.source(w), line(w.Headline, maxLine))})
	}
}

// A head is what is known for sure about one piece of work.
type head struct {
	*page
	handoff.Work
	full bool
}

func (p *page) addWork(w handoff.Work, isOwn, full bool) {
	h := head{page: p, Work: w, full: full}
	p.tellsWork = true
	p.unfetched += w.Omitted
	title := "Where earlier work stopped"
	if isOwn {
		title = "Where this session stands"
	}
	p.add(record{
		text:  fmt.Sprintf("%s (%s). This is a record, not a new request.", title, p.source(w)),
		short: fmt.Sprintf("As of %s:", p.age(w.Time)), yields: true,
	})
	if w.Incomplete {
		p.add(record{rank: open, text: "This is from the session's last events alone: ecc is still reading the rest."})
	}
	h.task()
	h.ending()
	h.list("Still failing:", w.Failing, firstFailing, failing)
	h.list("Failed earlier, and may have been fixed since:", w.Failed[:min(len(w.Failed), firstFailed)], firstFailed, open)
	h.list("Open to-dos:", w.Todos, firstTodos, open)
	h.list("To-dos that an earlier task left unticked:", w.LeftTodos, 0, open)
	h.files()
	if !full {
		h.results()
		return
	}
	for _, done := range w.Done {
		p.add(record{heading: "Already done:", text: "- " + line(done, maxLine), rank: open})
	}
}

func (h head) share(part, least int) int {
	if h.full {
		return maxLine
	}
	return max(least, h.limit.size/part)
}

// cite returns an item on one line, with its session and age if it came from another session.
func (h head) cite(it handoff.Item, limit int) string { return line(it.Text, limit) + h.origin(it) }

func (h head) origin(it handoff.Item) string {
	switch it.Session {
	case h.Session:
		return ""
	case "":
		return " (" + h.age(it.Time) + ")"
	}
	return fmt.Sprintf(" (session %s, %s)", line(it.Session, math.MaxInt), h.age(it.Time))
}

func (h head) task() {
	if h.Opening.Text != "" && h.Opening.Event != h.Request.Event {
		label := "Opening request: "
		if h.OpeningIsPlan {
			label = "Goal: "
		}
		h.add(record{text: label + h.cite(h.Opening, h.share(openingShare, leastOpening)), rank: open})
	}
	limit := h.share(taskShare, leastTask)
	if h.Request.Text != "" {
		h.add(record{text: "Task: " + h.cite(h.Request, limit), short: "Task: " + line(h.Request.Text, shortLine*2/3)})
	}
	for _, followUp := range h.FollowUps {
		h.add(record{text: "Then: " + h.cite(followUp, limit), rank: open})
	}
}

var earlyEndings = map[string]string{
	event.Interrupted: "The user interrupted the last turn.",
	event.Limit:       "A usage limit ended the last turn before the assistant had finished.",
	event.Error:       "An error of the assistant's provider ended the last turn before it had finished.",
}

func (h head) ending() {
	switch {
	case h.Request.Text == "":
	case h.CutShort != "":
		h.add(record{text: earlyEndings[h.CutShort], rank: open})
	case h.CutOff:
		h.add(record{text: "The assistant was in the middle of its turn.", rank: open})
	}
}

// list gives its first items a rank. The others are shown only if there is room to spare.
func (h head) list(heading string, items []handoff.Item, first int, r rank) {
	for i, it := range items {
		if i >= first && !h.full {
			r = spare
		}
		h.add(record{heading: heading, text: "- " + h.cite(it, maxLine), short: "- " + line(it.Text, shortLine), rank: r})
	}
}

func (h head) files() {
	if len(h.Changed) == 0 {
		return
	}
	room := h.share(filesShare, leastFiles)
	var names []string
	for _, file := range h.Changed {
		name := line(file.Text, maxLine)
		if room -= len(name); room < 0 && len(names) > 0 {
			break
		}
		names = append(names, name)
	}
	text := "Files changed, latest first: " + strings.Join(names, ", ")
	if more := len(h.Changed) - len(names) + h.MoreFiles; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	h.add(record{text: text + h.origin(h.Changed[0]), rank: open})
}

func (h head) results() {
	commits := h.Commits[:min(len(h.Commits), firstCommits)]
	if len(commits) > 0 {
		var subjects []string
		for _, commit := range slices.Backward(commits) {
			subjects = append(subjects, line(commit.Text, shortLine*2/3))
		}
		text := "Committed: " + strings.Join(subjects, "; ") + h.origin(commits[0])
		if h.Uncommitted > 0 {
			text += fmt.Sprintf(" (%s edited since)", plural(h.Uncommitted, "file"))
		}
		h.add(record{text: text, rank: open})
	}
	for _, program := range h.Ran[max(0, len(h.Ran)-lastRan):] {
		h.add(record{text: "Already ran in this turn: `" + line(program.Text, shortLine) + "`" + h.origin(program), rank: open})
	}
	if h.Passed.Text != "" && len(h.Changed) > 0 {
		h.add(record{text: "Passed after the last edit: `" + line(h.Passed.Text, shortLine) + "`" + h.origin(h.Passed), rank: open})
	}
}

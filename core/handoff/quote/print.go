package quote

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ecc/core/event/markup"
	"ecc/core/store"
)

const (
	cutMark         = "…"
	earlierHeading  = "Earlier, in order (… marks a cut):"
	exchangeHeading = "The last exchange:"
	// toldLength is how much is repeated of a prompt that the reader was told whole, to show where it stood.
	toldLength = 40
)

var labels = map[Kind]string{
	Prompt: "User: ", Answer: "User: ", Plan: "Plan that the user approved: ", Narration: "Assistant: ", Closing: "Assistant: ",
	Finding: "A subagent reported: ",
}

// A Page says how quotes are to be printed.
type Page struct {
	Room int
	// Size measures a text in the unit of Room.
	Size func(string) int
	// Told is what the reader is shown before the quotes. A prompt that is there whole is not repeated.
	Told []string
	// Session is whose work it is. What others said is marked with their session and its age.
	Session string
	Now     store.Time
}

// A line is one message of the person's, or all that the assistant said between two of them.
type line struct{ from, to int } // messages

type printer struct {
	*choice
	Page
	lines  []line
	lineOf []int  // by message
	told   []bool // by message
}

// Print returns the lines that fit the page, with their headings.
func (p *Pool) Print(page Page) []string {
	pr := printer{choice: newChoice(p, page.Told), Page: page}
	for m, message := range p.Messages {
		if m == 0 || !continues(p.Messages[m-1], message) {
			pr.lines = append(pr.lines, line{from: m})
		}
		pr.lines[len(pr.lines)-1].to = m + 1
		pr.lineOf = append(pr.lineOf, len(pr.lines)-1)
		pr.told = append(pr.told, page.tells(message))
	}
	room := page.Room
	for m := range p.Messages {
		for i := pr.first[m]; i < pr.first[m+1]; i++ {
			pr.chosen[i] = pr.told[m]
		}
	}
	room -= pr.sizeOf(pr.frame())
	if room <= 0 {
		return nil
	}
	pr.fill(room, pr.cost)
	return pr.print()
}

// tells reports whether the message is a prompt that the page has whole, and too long to repeat.
func (page Page) tells(m Message) bool {
	if m.Kind != Prompt {
		return false
	}
	whole := markup.Line(joinPassages(m.Passages, m.Places), math.MaxInt)
	return len(whole) > 2*toldLength && slices.ContainsFunc(page.Told, func(told string) bool { return strings.Contains(told, ": "+whole) })
}

// Excerpt is Print for a reader who is told nothing else.
func (p *Pool) Excerpt(bytes int) []string {
	if len(p.Messages) == 0 {
		return nil
	}
	last := p.Messages[len(p.Messages)-1]
	return p.Print(Page{Room: bytes, Size: func(text string) int { return len(text) }, Session: last.Session, Now: last.Time})
}

func continues(before, m Message) bool {
	return before.Kind.isAssistants() && m.Kind.isAssistants() && before.Turn == m.Turn && before.Session == m.Session
}

// frame returns all that print may add to the chosen passages.
func (pr *printer) frame() []string {
	frame := []string{earlierHeading, exchangeHeading}
	for m := range pr.pool.Messages {
		if pr.told[m] {
			frame = append(frame, pr.reminder(m))
		}
	}
	session := pr.Session
	for _, message := range pr.pool.Messages {
		if message.Session != session {
			session = message.Session
			frame = append(frame, pr.divider(message))
		}
	}
	return frame
}

func (pr *printer) reminder(message int) string {
	return labels[Prompt] + markup.Line(pr.pool.Messages[message].Passages[0].Text, toldLength) + " (see above)"
}

func (pr *printer) sizeOf(lines []string) (size int) {
	for _, text := range lines {
		if text != "" {
			size += pr.Size(text) + 1
		}
	}
	return size
}

// cost is the meter of the printed size.
func (pr *printer) cost(i int) int {
	l := pr.lines[pr.lineOf[pr.candidates[i].message]]
	before := pr.text(l)
	pr.chosen[i] = true
	after := pr.text(l)
	pr.chosen[i] = false
	return pr.sizeOf([]string{after}) - pr.sizeOf([]string{before})
}

// text returns the chosen passages of a line, or "" if it has none.
func (pr *printer) text(l line) string {
	var passages []Passage
	places := 0
	for m := l.from; m < l.to; m++ {
		for i := pr.first[m]; i < pr.first[m+1]; i++ {
			if pr.chosen[i] {
				passages = append(passages, Passage{Text: pr.shown(i), Place: places + pr.candidates[i].Place})
			}
		}
		places += pr.pool.Messages[m].Places
	}
	if len(passages) == 0 {
		return ""
	}
	message := pr.pool.Messages[l.from]
	if slices.ContainsFunc(pr.Told, func(told string) bool { return strings.Contains(told, message.To) }) {
		message.To = ""
	}
	return markup.Line(labels[message.Kind]+InAnswer(joinPassages(passages, places), message.To), math.MaxInt)
}

// shown returns a passage's text. The assistant's earlier words do without the marks around their names.
func (pr *printer) shown(i int) string {
	p, m := pr.candidates[i], pr.pool.Messages[pr.candidates[i].message]
	isVerbatim := p.Code || m.IsTyped() || m.Turn >= pr.pool.Exchange && m.Kind != Narration
	if isVerbatim {
		return p.Text
	}
	return strings.ReplaceAll(p.Text, "`", "")
}

// InAnswer returns words with what they respond to, if anything.
func InAnswer(words, to string) string {
	if to == "" {
		return words
	}
	return words + " (in answer to: " + to + ")"
}

func joinPassages(passages []Passage, places int) string {
	var parts []string
	next := 0
	markCut := func(place int) {
		isMarked := len(parts) > 0 && strings.HasSuffix(parts[len(parts)-1], cutMark)
		if place > next && !isMarked {
			parts = append(parts, cutMark)
		}
	}
	for _, p := range passages {
		markCut(p.Place)
		parts = append(parts, p.Text)
		next = p.Place + 1
	}
	markCut(places)
	return strings.Join(parts, " ")
}

func (pr *printer) print() []string {
	var printed []string
	heading, session := "", pr.Session
	quoted := false
	for _, l := range pr.lines {
		message, text := pr.pool.Messages[l.from], pr.text(l)
		under := earlierHeading
		if message.Turn >= pr.pool.Exchange {
			under = exchangeHeading
		}
		switch {
		case text == "", pr.told[l.from] && l.from == 0 && under == earlierHeading:
			continue
		case pr.told[l.from]:
			text = pr.reminder(l.from)
		default:
			quoted = true
		}
		if under != heading {
			heading = under
			printed = append(printed, heading)
		}
		if message.Session != session {
			session = message.Session
			printed = append(printed, pr.divider(pr.firstOf(session)))
		}
		printed = append(printed, text)
	}
	if !quoted {
		return nil
	}
	return printed
}

func (pr *printer) firstOf(session string) Message {
	return pr.pool.Messages[slices.IndexFunc(pr.pool.Messages, func(m Message) bool { return m.Session == session })]
}

func (pr *printer) divider(m Message) string {
	age := markup.Age(pr.Now.Sub(m.Time))
	if m.Session == "" {
		return "(" + age + ")"
	}
	return fmt.Sprintf("(session %s, %s)", markup.Line(m.Session, math.MaxInt), age)
}

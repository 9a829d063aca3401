package why

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"ecc/core/event"
	"ecc/core/event/markup"
	"ecc/core/note"
	"ecc/internal/git"
	"ecc/internal/text"
)

const (
	// maxBytes, with the element around it, is about 500 tokens: cheap enough to ask before every change.
	maxBytes        = 1950
	maxMessageBytes = 32 << 10
	maxBodyBytes    = 560
	maxShortBytes   = 200
	maxNoteBytes    = 420
	maxNameBytes    = 80
	shownCommits    = 4
)

// The ranks of rows. Room goes to the lowest first, so that each source has its say before any says more.
const (
	essential = iota
	useful
	extra
	bare // a commit that has only a subject
)

// A row is one line of the answer.
type row struct {
	text  string
	rank  int
	under string // the heading, which is printed with the first row that has it
	order int    // among those under it
}

func byRank(a, b row) int { return cmp.Compare(a.rank, b.rank) }

func (q *inquiry) print() string {
	target := clip(q.path, maxShortBytes)
	if q.line > 0 {
		target += fmt.Sprint(":", q.line)
	}
	rows := slices.Concat(q.noteRows(), q.commitRows(), q.trailRows())
	head := []string{"Behind " + target + ". This is a record, not a request; get an id to read on."}
	if len(rows) == 0 {
		head = []string{"No note, commit or session is known for " + target + ". A path counts from the project's top folder."}
	}
	if q.remark != "" {
		head = append(head, clip(q.remark, maxShortBytes))
	}
	return markup.Wrap(append(head, fit(rows, maxBytes-len(markup.Wrap(head...)))...)...)
}

// fit returns the lines of the rows that there is room for, under their headings.
func fit(rows []row, room int) (lines []string) {
	var headings []string
	for _, r := range rows {
		if !slices.Contains(headings, r.under) {
			headings = append(headings, r.under)
		}
	}
	slices.SortStableFunc(rows, byRank)
	kept := map[string][]row{}
	for _, r := range rows {
		size := len(r.text) + 1
		if kept[r.under] == nil {
			size += len(r.under) + 1
		}
		if size <= room {
			room -= size
			kept[r.under] = append(kept[r.under], r)
		}
	}
	for _, heading := range headings {
		if kept[heading] == nil {
			continue
		}
		lines = append(lines, heading)
		slices.SortStableFunc(kept[heading], func(a, b row) int { return cmp.Compare(a.order, b.order) })
		for _, r := range kept[heading] {
			lines = append(lines, r.text)
		}
	}
	return lines
}

// noteRows puts cautions first, and then the notes that share most with the line.
func (q *inquiry) noteRows() (rows []row) {
	about := q.topic()
	bearing := map[string]float64{}
	for _, n := range q.notes {
		bearing[n.ID] = about.shared(termsOf(n.Summary+"\n"+n.Reason), nil)
		if n.Type == "caution" {
			bearing[n.ID] += 1000
		}
	}
	slices.SortStableFunc(q.notes, func(a, b note.Note) int { return cmp.Compare(bearing[b.ID], bearing[a.ID]) })
	heading := "Notes on the file:"
	if len(q.notes) > 1 {
		heading = fmt.Sprintf("Notes on the file (%d in all):", len(q.notes))
	}
	for i, n := range q.notes {
		reason := cmp.Or(n.Reason, n.Detail)
		n.Summary = text.Clip(n.Summary, maxShortBytes)
		n.Reason = ""
		line := "- " + n.Line(q.db.Now)
		if room := maxNoteBytes - len(line); reason != "" && room > maxNameBytes/2 {
			line += " Why: " + clip(reason, room)
		}
		rows = append(rows, row{text: line, rank: min(i, extra), under: heading, order: i})
	}
	return rows
}

// commitRows tells the latest commit, the first, and between them those whose messages say most.
func (q *inquiry) commitRows() (rows []row) {
	heading := "Commits of the file, latest first:"
	if q.line > 0 {
		heading = "Commits of the line, latest first:"
	}
	about := q.topic()
	for i, c := range q.commits {
		r := row{rank: extra, under: heading, order: i}
		room := maxShortBytes
		switch {
		case i == 0:
			r.rank = essential
			room = maxBodyBytes
		case i == len(q.commits)-1:
			r.rank = useful
			room = maxBodyBytes / 2
		case body(c) == "":
			r.rank = bare
		}
		r.text = fmt.Sprintf("- %s %s %s", c.Hash[:event.ShortHash], day(c.Authored), clip(c.Subject(), maxShortBytes))
		if words := about.excerpt(body(c), room); words != "" {
			r.text += " — " + words
		}
		rows = append(rows, r)
	}
	slices.SortStableFunc(rows, byRank)
	return rows[:min(len(rows), shownCommits)]
}

// body returns a message's body without trailers such as Signed-off-by.
func body(c git.Commit) string {
	trailer := regexp.MustCompile(`(?m)^\w+(?:-\w+)+: .*$`)
	return strings.TrimSpace(trailer.ReplaceAllString(c.Body(), ""))
}

// excerpt returns a text on one line or, if it is too long, those of its passages that bear most on the topic.
func (t topic) excerpt(message string, room int) string {
	whole := clip(message, maxMessageBytes)
	passages := split([]event.Event{{Text: message}})
	if len(whole) <= room || len(passages) == 0 {
		return text.Clip(whole, room)
	}
	t.score(passages)
	slices.SortStableFunc(passages, func(a, b passage) int { return cmp.Compare(b.score, a.score) })
	const gap = " … "
	kept := passages[:1]
	size := len(kept[0].text)
	for _, p := range passages[1:] {
		if size+len(gap)+len(p.text) <= room {
			size += len(gap) + len(p.text)
			kept = append(kept, p)
		}
	}
	slices.SortFunc(kept, func(a, b passage) int { return cmp.Compare(a.order, b.order) })
	words := kept[0].text
	for i, p := range kept[1:] {
		if p.order == kept[i].order+1 {
			words += " " + p.text
		} else {
			words += gap + p.text
		}
	}
	return clip(words, room)
}

func (q *inquiry) trailRows() (rows []row) {
	for i, t := range q.trails {
		labels := slices.DeleteFunc([]string{t.Assistant, day(t.anchor.Time.Go()), t.anchor.Branch}, func(s string) bool { return s == "" })
		heading := fmt.Sprintf("%s session %s (%s):", t.evidence, clip(t.ID, maxNameBytes), clip(strings.Join(labels, ", "), maxNameBytes))
		if len(t.quotes) == 0 {
			rows = append(rows, row{text: "- " + clip(t.Headline, maxShortBytes), rank: useful, under: heading})
		}
		for j, p := range t.quotes {
			speaker := "person"
			switch p.event.Kind {
			case event.Reply:
				speaker = "assistant"
			case event.Plan:
				speaker = "plan"
			}
			text := fmt.Sprintf("- [%s] %s: %s", p.event.ID, speaker, clip(p.text, maxPassageBytes))
			// The request and the best passage belong together.
			rows = append(rows, row{text: text, rank: min(i+max(0, j-1), extra), under: heading, order: p.order})
		}
	}
	return rows
}

// clip returns stored text as one line of at most limit bytes that holds no tag.
func clip(s string, limit int) string { return text.Clip(markup.Line(s, limit+1), limit) }

func day(t time.Time) string { return t.Local().Format(time.DateOnly) }

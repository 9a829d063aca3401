package brief

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"ecc/core/event/markup"
	"ecc/core/handoff"
	"ecc/core/handoff/quote"
	"ecc/core/store"
)

// A limit is a budget, with the way in which a text is measured against it.
type limit struct {
	size    int
	measure func(string) int
}

func characters(most int) limit { return limit{most, utf8.RuneCountInString} }

func bytes(most int) limit { return limit{most, func(text string) int { return len(text) }} }

// both limits characters and bytes, by counting a line in whichever it uses up sooner.
func both(mostCharacters, mostBytes int) limit {
	return limit{mostCharacters, func(text string) int {
		return max(utf8.RuneCountInString(text), (len(text)*mostCharacters+mostBytes-1)/max(mostBytes, 1))
	}}
}

// A rank says which records stay when not all fit: the lower.
type rank int

const (
	vital   rank = iota // what this is, and the task
	failing             // checks that still fail
	open                // the rest of the head
	lasting             // notes
	spare               // the ends of long lists
)

const (
	// While there are quotes, the notes keep up to a third of the budget, and the head up to half of the rest.
	notesShare, headShare = 3, 2
	// tightBudget is where the long footer would crowd out what it is about.
	tightBudget = 800
)

// A record is one line. It is shown whole, in its short form, or not at all.
type record struct {
	heading string // shared with its neighbours; "" for none
	text    string
	short   string // stands in for text if that does not fit
	rank    rank
	yields  bool   // it is the last of its rank to be given room
	note    string // the id, if it is a note

	shown string
}

// A page is the records of a brief, in the order they are read. The quotes stand between the head and the notes.
type page struct {
	now       store.Time
	limit     limit
	records   []record
	tellsWork bool
	quotes    *quote.Pool
	session   string // whose work is quoted
	// Open items and notes that there are, but that were never fetched.
	unfetched, unfetchedNotes int
}

func (p *page) add(r record) { p.records = append(p.records, r) }

func (p *page) quote(w handoff.Work) {
	if len(w.Quotes.Messages) > 0 {
		p.quotes, p.session = &w.Quotes, w.Session
	}
}

func (p *page) age(t store.Time) string { return markup.Age(p.now.Sub(t)) }

// render returns the brief, and the things in it that a session need not be shown again.
func (p *page) render() (text string, items []string) {
	if len(p.records) == 0 {
		return "", nil
	}
	room := p.limit.size - p.limit.measure(markup.Open+markup.Close)
	if room <= 0 {
		return "", nil
	}
	// The first try leaves no room for a footer, so it stands only if nothing is left out.
	quotes, fits := p.layOut(room, true)
	if !fits {
		for i := range p.records {
			p.records[i].shown = ""
		}
		if room -= p.limit.measure(p.footer() + "\n"); room < 0 {
			return "", nil
		}
		quotes, _ = p.layOut(room, false)
	}
	lines := slices.Concat(p.lines(false), quotes, p.lines(true))
	if footer := p.footer(); footer != "" {
		lines = append(lines, footer)
	}
	for _, r := range p.records {
		if r.note != "" && r.shown != "" {
			items = append(items, r.note)
		}
	}
	if p.tellsWork {
		items = append(items, handoffItem)
	}
	return markup.Wrap(lines...), items
}

// layOut gives each part its share of the room, and then what one part did not need to the others.
// If all must fit and does not, it gives up as early as it can, since choosing the quotes is most of the work.
func (p *page) layOut(room int, allMustFit bool) (quotes []string, fits bool) {
	room -= p.show(failing, room)
	forNotes := min(room, p.limit.size/notesShare, p.wanted(lasting))
	forHead := room - forNotes
	if p.quotes != nil {
		forHead /= headShare
	}
	room -= p.show(open, forHead)
	room -= p.showRank(lasting, forNotes)
	if p.quotes != nil {
		if allMustFit && p.footer() != "" && p.quotes.Bytes > room {
			return nil, false
		}
		quotes = p.quotes.Print(quote.Page{Room: room, Size: p.limit.measure, Told: p.lines(false), Session: p.session, Now: p.now})
		for _, text := range quotes {
			room -= p.limit.measure(text + "\n")
		}
	}
	p.show(spare, room)
	return quotes, p.footer() == ""
}

// wanted returns the room that all the records of a rank would take.
func (p *page) wanted(r rank) (size int) {
	heading := ""
	for _, record := range p.records {
		if record.rank != r {
			continue
		}
		if size += p.limit.measure(record.text + "\n"); record.heading != heading {
			heading = record.heading
			size += p.limit.measure(heading + "\n")
		}
	}
	return size
}

// show shows what fits of the ranks up to last, and returns the room that it used.
func (p *page) show(last rank, room int) (used int) {
	for r := vital; r <= last; r++ {
		used += p.showRank(r, room-used)
	}
	return used
}

func (p *page) showRank(wanted rank, room int) (used int) {
	var order []*record
	headed := map[string]bool{"": true}
	for i := range p.records {
		if r := &p.records[i]; r.shown != "" {
			headed[r.heading] = true
		} else if r.rank == wanted {
			order = append(order, r)
		}
	}
	if first := slices.IndexFunc(order, func(r *record) bool { return r.yields }); first >= 0 {
		yielding := order[first]
		order = append(slices.Delete(order, first, first+1), yielding)
	}
	for _, r := range order {
		heading := 0
		if !headed[r.heading] {
			heading = p.limit.measure(r.heading + "\n")
		}
		for _, text := range []string{r.text, cmp.Or(r.short, r.text)} {
			if size := heading + p.limit.measure(text+"\n"); r.shown == "" && used+size <= room {
				r.shown = text
				headed[r.heading] = true
				used += size
			}
		}
		// Notes come ordered, with what each needs before it, so the first that does not fit ends them.
		if r.note != "" && r.shown == "" {
			break
		}
	}
	return used
}

// lines returns the records that are shown: the notes, or all the others.
func (p *page) lines(notes bool) (lines []string) {
	heading := ""
	for _, r := range p.records {
		if r.shown == "" || notes != (r.note != "") {
			continue
		}
		if r.heading != "" && r.heading != heading {
			lines = append(lines, r.heading)
		}
		heading = r.heading
		lines = append(lines, r.shown)
	}
	return lines
}

// footer counts what is not shown, or is "" if all is.
func (p *page) footer() string {
	items, notes := p.unfetched, p.unfetchedNotes
	for _, r := range p.records {
		switch {
		case r.shown != "":
		case r.note != "":
			notes++
		default:
			items++
		}
	}
	var parts []string
	if items > 0 {
		parts = append(parts, plural(items, "item")+" (the recall and search tools)")
	}
	if notes > 0 {
		parts = append(parts, plural(notes, "note")+" (the list and search tools, or `ecc list`)")
	}
	switch {
	case len(parts) == 0:
		return ""
	case p.limit.size < tightBudget:
		return fmt.Sprintf("%d more left out; use recall.", items+notes)
	}
	return "Left out: " + strings.Join(parts, " and ") + "."
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

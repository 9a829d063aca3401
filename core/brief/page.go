package brief

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"ecc/core/event/markup"
	"ecc/core/store"
)

// A rank says which records stay when not all fit: the lower.
type rank int

const (
	vital     rank = iota // what this is, and the task
	failing               // open errors
	steering              // the first decisions, steps and files
	lasting               // the first notes
	remaining             // the rest of what is open
	history               // what is over
	spare                 // the rest of the notes
)

// A record is one line. It is shown whole or not at all.
type record struct {
	heading string // shared with its neighbours; "" for none
	text    string
	short   string // stands in for text if that does not fit
	rank    rank
	weight  float64 // within a rank the heavier stay
	items   int     // how many things it names, if not one
	note    string  // the id, if it is a note
}

// A page is the records of a brief, in the order they are read.
type page struct {
	now     store.Time
	records []record
	// Open items and notes that there are, but that were never fetched.
	unfetched, unfetchedNotes int
}

type size struct{ characters, bytes int }

func sizeOf(text string) size { return size{utf8.RuneCountInString(text), len(text)} }

// take subtracts text from the room that is left, if it fits.
func (room *size) take(text string) bool {
	need := sizeOf(text)
	if need.characters > room.characters || need.bytes > room.bytes {
		return false
	}
	room.characters, room.bytes = room.characters-need.characters, room.bytes-need.bytes
	return true
}

func (p *page) add(r record) { p.records = append(p.records, r) }

func (p *page) age(t store.Time) string { return markup.Age(p.now.Sub(t)) }

func (p *page) size() size {
	lines, _ := assemble(p.records)
	return sizeOf(markup.Wrap(lines...))
}

// render returns the brief and the ids of the notes in it.
func (p *page) render(limit size) (text string, notes []string) {
	items, allNotes := count(p.records)
	items, allNotes = items+p.unfetched, allNotes+p.unfetchedNotes
	footer := longFooter
	if min(limit.characters, limit.bytes) < tightBudget {
		footer = shortFooter
	}
	// The first try leaves no room for a footer, so it stands only if nothing is left out.
	for _, reserved := range []string{"", footer(items, allNotes) + "\n"} {
		room := limit
		if len(p.records) == 0 || !room.take(markup.Open+reserved+markup.Close) {
			break
		}
		kept := p.choose(room)
		lines, notes := assemble(kept)
		switch keptItems, keptNotes := count(kept); {
		case keptItems == items && keptNotes == allNotes:
			return markup.Wrap(lines...), notes
		case reserved != "":
			return markup.Wrap(append(lines, footer(items-keptItems, allNotes-keptNotes))...), notes
		}
	}
	return "", nil
}

// tightBudget is where the long footer would crowd out what it is about.
const tightBudget = 800

func longFooter(items, notes int) string {
	var parts []string
	if items > 0 {
		parts = append(parts, plural(items, "handoff item")+" (the recall tool or `ecc brief --detail full` has the whole handoff; the search tool finds anything older)")
	}
	if notes > 0 {
		parts = append(parts, plural(notes, "note")+" (the list and search tools, or `ecc list`)")
	}
	return "Left out: " + strings.Join(parts, " and ") + "."
}

func shortFooter(items, notes int) string {
	return fmt.Sprintf("%d more left out; use recall.", items+notes)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// choose returns the records that fit, in their order. Notes come ordered, with what each needs before it,
// so the first that does not fit ends them.
func (p *page) choose(room size) []record {
	records := slices.Clone(p.records)
	order := make([]int, len(records))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(records[i].rank, records[j].rank), cmp.Compare(records[j].weight, records[i].weight))
	})
	headed, notesEnded := map[string]bool{"": true}, false
	for _, i := range order {
		r := &records[i]
		heading := ""
		if !headed[r.heading] {
			heading = r.heading + "\n"
		}
		switch {
		case r.note != "" && notesEnded:
			r.text = ""
		case room.take(heading + r.text + "\n"):
		case r.short != "" && room.take(heading+r.short+"\n"):
			r.text = r.short
		default:
			r.text, notesEnded = "", notesEnded || r.note != ""
		}
		headed[r.heading] = headed[r.heading] || r.text != ""
	}
	return slices.DeleteFunc(records, func(r record) bool { return r.text == "" })
}

func assemble(records []record) (lines, notes []string) {
	for i, r := range records {
		if r.heading != "" && (i == 0 || records[i-1].heading != r.heading) {
			lines = append(lines, r.heading)
		}
		if lines = append(lines, r.text); r.note != "" {
			notes = append(notes, r.note)
		}
	}
	return lines, notes
}

func count(records []record) (items, notes int) {
	for _, r := range records {
		if r.note != "" {
			notes++
		} else {
			items += max(r.items, 1)
		}
	}
	return items, notes
}

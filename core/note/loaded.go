package note

import (
	"slices"
	"strings"
	"unicode"

	"ecc/core/store"
)

const (
	importedTag = "memory" // It marks the notes that were made from a file of instructions.
	maxCovered  = 1000     // The most notes that a brief reads past, to find those that are news.
)

// Loaded is the text that an assistant has without ecc, such as that of AGENTS.md.
type Loaded struct {
	lines map[string]bool
	all   string
}

// NewLoaded reads Markdown, of which only the words count.
func NewLoaded(markdown string) Loaded {
	l := Loaded{lines: map[string]bool{}}
	var all strings.Builder
	for line := range strings.Lines(markdown) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "```") {
			continue
		}
		if words := bareWords(withoutMarker(line)); words != "" {
			l.lines[words] = true
			all.WriteString(" " + words)
		}
	}
	l.all = all.String() + " "
	return l
}

// Says reports whether the text has the note's summary as a line of its own, since a part of one
// may mean the opposite. An imported note's summary was put together from several places in it.
func (l Loaded) Says(n Note) bool {
	switch {
	case len(l.lines) == 0:
		return false
	case l.lines[bareWords(n.Summary)]:
		return true
	case !slices.Contains(n.Tags, importedTag):
		return false
	}
	// A rule for some files begins with their pattern, which the file gives without the "For".
	parts := strings.Split(strings.TrimPrefix(n.Summary, "For "), ": ")
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(l.all, " "+bareWords(part)+" ") })
}

// Covers reports whether telling the note would add nothing: the text says it, and no mark warns of it.
func (l Loaded) Covers(n Note) bool { return len(n.Stale) == 0 && len(n.Disputes) == 0 && l.Says(n) }

// BriefingBeside is Briefing without the notes that an assistant has in the text that it loads by itself.
func BriefingBeside(db *store.DB, r Reader, limit int, markdown string) (notes []Note, total int, err error) {
	notes, total, err = Briefing(db, r, limit)
	if len(notes) == 0 {
		return nil, total, err
	}
	loaded := NewLoaded(markdown)
	for fetched := len(notes); ; fetched = len(notes) {
		notes = slices.DeleteFunc(notes, loaded.Covers)
		covered := fetched - len(notes)
		if len(notes) >= limit || covered == 0 || fetched >= min(total, maxCovered) {
			return notes[:min(len(notes), limit)], total - covered, nil
		}
		if notes, total, err = Briefing(db, r, min(2*covered+limit, maxCovered)); len(notes) <= fetched {
			return slices.DeleteFunc(notes, loaded.Covers), total - covered, err
		}
	}
}

// withoutMarker takes the number or the checkbox off an item of a list.
func withoutMarker(line string) string {
	if rest := strings.TrimLeft(line, "0123456789"); strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ") {
		return rest
	}
	return strings.Replace(line, "- [x] ", "", 1)
}

// bareWords keeps the signs that tell C from C++ and < from >.
func bareWords(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !strings.ContainsRune("+<>=", r)
	})
	return strings.TrimLeft(strings.Join(words, " "), "+> ") // At the start they are Markdown's.
}

// Package remind picks the little that an assistant should be told now, about a
// prompt, a file or a failure. Silence is the usual answer. Start at Write.
package remind

import (
	"cmp"
	_ "embed"
	"slices"
	"unicode/utf8"

	"ecc/core/event"
	"ecc/core/event/markup"
	"ecc/core/event/shown"
	"ecc/core/handoff"
	"ecc/core/handoff/check"
	"ecc/core/note"
	"ecc/core/recall"
	"ecc/core/store"
	"ecc/core/store/option"
)

//go:embed remind.sql
var queries store.Queries

const (
	// maxLength is in characters, the element included. A reminder is paid for on every later turn.
	maxLength = 600
	// leastPart is how short a note's summary or reason may be cut, in characters.
	leastPart = 40
	// maxTextBytes is how much of each end of a long text is searched. What lies between is pasted material.
	maxTextBytes = 2000
	heading      = "From project memory:"
)

// Options are those of ecc_remind.
type Options struct {
	Session string     `json:"session"`
	Path    string     `json:"path"`    // the file that was just read or edited
	Command string     `json:"command"` // the command whose output the text is
	Exit    *int       `json:"exit"`
	Now     store.Time `json:"now"`
	Root    string     `json:"root"`
	Reader  string     `json:"reader"`
	Loaded  string     `json:"loaded"` // what the assistant has by itself
	User    string     `json:"user"`
}

// An item is one line of a reminder, and the name by which it is not shown twice.
type item struct{ name, line string }

// Write returns a reminder about text, or "". It holds, as far as there is room: what
// fixed the same failure before, the file's cautions, and the notes that match strongly.
// For a prompt it may then quote what was said before.
func Write(db *store.DB, text string, o Options) (string, error) {
	if err := option.OneOf("reader", o.Reader, "assistant", "person"); err != nil {
		return "", err
	}
	if ready, err := db.Ready(); !ready {
		return "", err
	}
	db.Now = cmp.Or(o.Now, db.Now)
	if err := event.Scope(db, o.User, o.Session); err != nil {
		return "", err
	}
	lines, told, err := tell(db, text, o)
	if err != nil {
		return "", err
	}
	if isPrompt := o.Command == "" && o.Exit == nil && o.Path == ""; isPrompt {
		var quoted []string
		if lines, quoted, err = quote(db, ends(text), o.Session, lines); err != nil {
			return "", err
		}
		told = append(told, quoted...)
	}
	if len(lines) == 0 {
		return "", nil
	}
	reminder := markup.Wrap(lines...)
	shown.Record(db, o.Session, reminder, told)
	return reminder, nil
}

// tell returns the lines for a fix and for notes, under their heading, and their names.
func tell(db *store.DB, text string, o Options) (lines, told []string, err error) {
	items, err := gather(db, text, o)
	if err != nil {
		return nil, nil, err
	}
	var names []string
	for _, it := range items {
		names = append(names, it.name)
	}
	fresh, err := shown.Fresh(db, o.Session, names)
	lines, told = fit(slices.DeleteFunc(items, func(it item) bool { return !slices.Contains(fresh, it.name) }))
	if len(lines) == 0 {
		return nil, nil, err
	}
	return append([]string{heading}, lines...), told, err
}

func gather(db *store.DB, text string, o Options) (items []item, err error) {
	if o.Command != "" || o.Exit != nil {
		fix, err := handoff.Fix(db, o.Session, o.Command, o.Exit, text)
		if err != nil {
			return nil, err
		}
		if fix != "" {
			// The line holds an age, so it is named by the failure instead.
			signature := check.Judge(check.Run{Command: o.Command, Exit: o.Exit, Output: text}).Failure.Causes[0].Signature
			items = append(items, item{"fix:" + signature, markup.Line(fix, room()-1)})
		}
		if fix == "" && o.Exit != nil && *o.Exit == 0 {
			return nil, nil
		}
	}
	notes, err := relevant(db, text, o)
	if err != nil || len(notes) == 0 {
		return items, err
	}
	notes = slices.DeleteFunc(notes, note.NewLoaded(o.Loaded).Covers)
	var ids []string
	for _, n := range notes {
		ids = append(ids, n.ID)
	}
	// A session still holds what it has itself just written.
	written, err := store.All[string](db, queries.Named("written"), store.Args{"ids": ids, "session": o.Session})
	for _, n := range notes {
		if !slices.Contains(written, n.ID) {
			items = append(items, item{n.ID, line(n, db.Now)})
		}
	}
	return items, err
}

func relevant(db *store.DB, text string, o Options) (notes []note.Note, err error) {
	reader := note.Reader{Root: o.Root, Person: o.Reader == "person"}
	if path := o.Path; path != "" {
		if p := db.Project(); p != nil {
			checkout, err := p.Checkout(o.Root)
			if err != nil {
				return nil, err
			}
			path = checkout.Relative(path)
		}
		if notes, err = note.Cautions(db, reader, path); err != nil {
			return nil, err
		}
	}
	matches, err := recall.Bearing(db, ends(text), reader)
	return append(notes, matches...), err
}

// ends returns as much of text as is searched.
func ends(text string) string {
	if len(text) <= 2*maxTextBytes {
		return text
	}
	return text[:maxTextBytes] + "\n" + text[len(text)-maxTextBytes:]
}

// line shortens a note's reason and then its summary, never its labels, until it would fit in a reminder alone.
func line(n note.Note, now store.Time) string {
	excess := func() int { return utf8.RuneCountInString(n.Line(now)) + 1 - room() }
	for _, part := range []*string{&n.Reason, &n.Summary} {
		for excess() > 0 && utf8.RuneCountInString(*part) > leastPart {
			*part = markup.Line(*part, max(leastPart, min(maxLength, utf8.RuneCountInString(*part))-excess()))
		}
	}
	return n.Line(now)
}

// fit returns the whole lines that there is room for, and their names. The rest may be told another time.
func fit(items []item) (lines, names []string) {
	left := room()
	for _, it := range items {
		if length := utf8.RuneCountInString(it.line) + 1; length <= left && !slices.Contains(names, it.name) {
			left -= length
			lines, names = append(lines, it.line), append(names, it.name)
		}
	}
	return lines, names
}

func room() int { return maxLength - len(markup.Wrap(heading)) }

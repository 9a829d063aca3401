package checkout

import (
	"path"
	"slices"
	"strings"

	"ecc/core/event"
	"ecc/core/note"
	"ecc/core/store"
)

// readers are programs that do not edit the files they are given. Git is among them because
// what it checks out was written, and reviewed, elsewhere.
const readers = "cat cd diff ecc echo file find git grep head less ls printf rg stat tail test tree wc"

// authors tells which note files an assistant wrote, from what the hooks saw.
type authors struct {
	folder     string        // As events name it.
	events     []event.Event // Since the last sync, newest first.
	unapproved map[string]note.Actor
}

func (c *Checkout) loadAuthors(seen int64) (a authors, err error) {
	a = authors{folder: c.folder.Dir, unapproved: map[string]note.Actor{}}
	if c.personal() {
		a.folder = "ecc/" + c.folder.Dir
	}
	if a.events, err = store.All[event.Event](c.db, queries.Named("writes"), store.Args{"checkout": c.name, "seen": seen}); err != nil {
		return a, err
	}
	type row struct {
		Hash string
		note.Actor
	}
	return a, store.Each(c.db, queries.Named("unapproved"), nil, func(r row) error {
		a.unapproved[r.Hash] = r.Actor
		return nil
	})
}

// of returns the assistant that wrote f, if one did. An edit on top of an unapproved one is
// unapproved too, or a formatter's run would pass for a person's approval.
func (a authors) of(f, old file) (note.Actor, bool) {
	if author, found := a.touched(f.Path); found {
		return author, true
	}
	if author, found := a.unapproved[f.Hash]; found {
		return author, true
	}
	author, found := a.unapproved[old.Hash]
	return author, found
}

// touched returns the assistant that edited a file since the last sync, or named it in a
// command that could have.
func (a authors) touched(name string) (note.Actor, bool) {
	full := strings.ToLower(a.folder + "/" + name)
	for _, e := range a.events {
		edited := e.Kind == "edit" && strings.HasSuffix(strings.ToLower(e.Path), full)
		if edited || e.Kind == "command" && strings.Contains(e.Text, a.folder) && names(e.Text, name) && mayWrite(e.Text) {
			return note.Actor{Assistant: e.Assistant, Session: e.Session}, true
		}
	}
	return note.Actor{}, false
}

// names reports whether a command line has a word, or a pattern, that ends in the file's name.
func names(command, name string) bool {
	words := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n\"'`<>|&;(),=", r) })
	return strings.Contains(command, "/"+path.Base(name)) || slices.ContainsFunc(words, func(word string) bool {
		matched, _ := path.Match(path.Base(word), path.Base(name))
		return matched
	})
}

// mayWrite reports whether a command line redirects to a file or runs more than readers.
func mayWrite(command string) bool {
	command = strings.NewReplacer("2>&1", "", "2>/dev/null", "", ">/dev/null", "", "> /dev/null", "").Replace(command)
	steps := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune("|&;\n", r) })
	return strings.Contains(command, ">") || slices.ContainsFunc(steps, func(step string) bool {
		words := strings.Fields(step)
		return len(words) > 0 && !slices.Contains(strings.Fields(readers), words[0]) || slices.Contains(words, "-exec")
	})
}

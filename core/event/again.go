package event

import (
	"math"

	"ecc/core/event/redact"
	"ecc/core/index/graph"
	"ecc/core/index/lexical"
	"ecc/core/store"
	"ecc/internal/project"
)

// ignoreKey holds the digest of the .engramignore that every stored event has been through.
const ignoreKey = "ignore_rules"

// A Redactor applies today's rules to stored events.
type Redactor struct {
	db     *store.DB
	places map[string]place // by worktree
}

// NewRedactor reads the ignore rules. roots are the folders of the linked worktrees, whose own rules hold for their events.
func NewRedactor(db *store.DB, roots []string) (Redactor, error) {
	r := Redactor{db, map[string]place{}}
	for _, root := range append(roots, "") {
		at, err := locate(db.Project(), root)
		if err != nil {
			return r, err
		}
		r.places[at.worktree] = at
	}
	return r, nil
}

// Redacted returns a stored event as today's rules leave it. One whose path is now ignored keeps that and loses its content.
// Its session and its key stay, since they are what it is known by.
func (r Redactor) Redacted(e Event) Event {
	at, ok := r.places[e.Worktree]
	if !ok {
		at = r.places[""]
	}
	if at.ignore.Matches(e.Path) {
		e.Text = ""
		e.Output = ""
	}
	for _, field := range []*string{&e.Path, &e.Item, &e.Dir} {
		*field = redact.Text(*field)
	}
	redacted := at.redacted(e, math.MaxInt, math.MaxInt)
	// Paths are shortened again on the way, which is no reason to rewrite an event.
	if redacted.Text == at.shorten(e.Text) && redacted.Output == at.shorten(e.Output) {
		return e
	}
	return redacted
}

// Replace stores an event's redacted form, with its words and its file's edge. Call it inside Write.
func (r Redactor) Replace(old, e Event) error {
	args := store.Args{"seq": e.Seq, "path": e.Path, "item": e.Item, "dir": e.Dir, "text": e.Text, "output": e.Output}
	if err := r.db.Exec(queries.Named("replace"), args); err != nil {
		return err
	}
	if e.Path != old.Path {
		if err := graph.Remove(r.db, graph.File(old.Path)); err != nil {
			return err
		}
		if err := linkFile(r.db, e); err != nil {
			return err
		}
	}
	if err := lexical.Remove(r.db, old.Record()); err != nil {
		return err
	}
	return lexical.Add(r.db, e.Record())
}

// RecordIgnore notes that every stored event has been through the ignore rules that r read. Call it inside Write.
func (r Redactor) RecordIgnore() error {
	return r.db.SetMeta(ignoreKey, r.places[""].ignore.Digest())
}

// recordFirstIgnore does the same for a database that has no event yet.
func recordFirstIgnore(db *store.DB) error {
	r, err := NewRedactor(db, nil)
	if err != nil {
		return err
	}
	return r.RecordIgnore()
}

// PredateIgnore reports whether there are events that have not been through today's .engramignore.
func PredateIgnore(db *store.DB) (bool, error) {
	seq, _, err := store.One[int64](db, queries.Named("last-seq"), nil)
	if err != nil || seq == 0 || db.Project() == nil {
		return false, err
	}
	ignore, err := project.LoadIgnore(db.Project().Main())
	if err != nil {
		return false, err
	}
	recorded, err := store.Meta[string](db, ignoreKey)
	return ignore.Digest() != "" && ignore.Digest() != recorded, err
}

package curate

import (
	"cmp"
	"errors"
	"fmt"

	"ecc/core/event/forgotten"
	"ecc/core/event/redact"
	"ecc/core/note"
	"ecc/core/store"
	"ecc/internal/text"
)

// A Proposal is a note that no person has approved, as it goes from one database to another. It may have been rejected.
type Proposal struct {
	note.Note
	// Origin is the same for the notes that two machines made of the same words, as when both import one file.
	Origin string `json:"origin"`
	// Changed is when it was last changed, in Unix milliseconds, or 0 if never.
	Changed int64 `json:"changed"`
}

// Track gives new notes their origin, and changed ones the time of the change. Call it inside Write, before LoadProposal or Merge.
func Track(db *store.DB) error {
	untracked, err := store.All[struct {
		ID, Summary, Detail string
		Revision, Changed   int64
	}](db, queries.Named("untracked"), nil)
	if err != nil {
		return err
	}
	for _, n := range untracked {
		origin := wording(note.Note{Summary: n.Summary, Detail: n.Detail})
		args := store.Args{"id": n.ID, "origin": origin, "changed": n.Changed, "revision": n.Revision}
		if err := db.Exec(queries.Named("track"), args); err != nil {
			return err
		}
	}
	return nil
}

// LoadProposal returns a stored note that has been tracked.
func LoadProposal(db *store.DB, id string) (Proposal, error) {
	p, _, err := findProposal(db, id, "")
	return p, err
}

// findProposal returns the note that has this id or, failing that, this origin.
func findProposal(db *store.DB, id, origin string) (p Proposal, found bool, err error) {
	p, found, err = store.One[Proposal](db, queries.Named("tracked"), store.Args{"id": id, "origin": origin})
	if found {
		p.Note, found, err = note.Stored(db, p.ID)
	}
	return p, found, err
}

// Clean returns another database's proposal as today's rules leave it. No approval comes in this way.
func (p Proposal) Clean() (Proposal, error) {
	n, err := cleanImport(p.Content())
	if err := errors.Join(err, note.CheckID(p.Origin)); err != nil {
		return p, fmt.Errorf("the proposal %.40q: %w", p.ID, err)
	}
	if n.Reviewed || n.Personal {
		return p, fmt.Errorf("%s is an approved or a personal note, which only its file can carry", n.ID)
	}
	p.Note = n
	return p, nil
}

// IsErased reports whether a person erased p, a note that was made of the same words, or what p rests on.
func (p Proposal) IsErased(db *store.DB) (bool, error) {
	if erased, err := forgotten.Since(db, 0, append([]string{p.ID}, p.Events...)...); erased || err != nil {
		return erased, err
	}
	made := p.Time + 999 // A note's time is to the second, and one that is made just after an erasure is new.
	if len(p.Events) > 0 {
		if erased, err := forgotten.Since(db, made, forgotten.Session(p.Session)); erased || err != nil {
			return erased, err
		}
	}
	if erased, err := forgotten.Since(db, made, p.Origin, wording(p.Note)); !erased {
		return false, err
	}
	isSpared, err := forgotten.Has(db, forgotten.Spared(p.ID))
	return !isSpared && err == nil, err
}

// An Effect is what a merge did with one record.
type Effect int

// The effects.
const (
	Added   Effect = iota
	Updated        // The version that was here gave way.
	Same           // That version was here already.
	Outdone        // What is here is later, or approved.
)

// Merge stores a clean proposal, unless a later version is here. It returns the note as it then is, under
// the id that it has here. Every database chooses the same version, in whatever order they arrive. Call it inside Write.
func (p Proposal) Merge(db *store.DB) (note.Note, Effect, error) {
	ours, found, err := findProposal(db, p.ID, p.Origin)
	if err != nil {
		return ours.Note, Outdone, err
	}
	effect := Added
	if found {
		p.ID = ours.ID
		order := cmp.Or(cmp.Compare(p.Changed, ours.Changed), cmp.Compare(p.digest(), ours.digest()))
		switch {
		case ours.Filed || ours.Reviewed || order < 0:
			return ours.Note, Outdone, nil
		case order == 0:
			return ours.Note, Same, nil
		}
		effect = Updated
	} else if personal, isTaken, err := note.Stored(db, p.ID); isTaken || err != nil {
		return personal, Outdone, err
	}
	n, err := note.Put(db, p.Note)
	if err != nil {
		return n, effect, err
	}
	args := store.Args{"id": n.ID, "origin": p.Origin, "changed": p.Changed, "revision": n.Revision}
	by := note.Actor{Assistant: n.Assistant, Session: n.Session}
	return n, effect, errors.Join(db.Exec(queries.Named("track"), args), note.Journal(db, by, "merge", ours.Note, n))
}

// digest settles a tie between two versions, in the same way whatever id the note has.
func (p Proposal) digest() string {
	n := p.Content()
	n.ID = ""
	encoded, _ := text.JSON(n) // A note always encodes.
	return store.DerivedID("", encoded)
}

// CleanChange returns another database's proposed change as today's rules leave it. Its note need not be here yet.
func CleanChange(c note.Change) (note.Change, error) {
	if c.Base == nil {
		return c, fmt.Errorf("the change %.40q does not say what it changes", c.ID)
	}
	base, baseErr := note.Clean(*c.Base)
	after, afterErr := note.Clean(c.Patch.Apply(base))
	status, statusErr := note.ParseStatus(c.Status)
	if err := errors.Join(baseErr, afterErr, statusErr, note.CheckID(c.ID), note.CheckID(c.Note)); err != nil {
		return c, fmt.Errorf("the change %.40q: %w", c.ID, err)
	}
	patch := note.Diff(base, after)
	patch.Suspect = redact.Text(c.Patch.Suspect)
	patch.Verdict = redact.Text(c.Patch.Verdict)
	patch.InFile = c.Patch.InFile
	c.Patch = patch
	c.Base = new(base.Content())
	c.Status = status
	c.Actor = actor(c.Actor)
	return c, nil
}

// MergeChange stores a clean change, or that a person has settled it elsewhere. Call it inside Write.
func MergeChange(db *store.DB, c note.Change) (Effect, error) {
	args := store.Args{"id": c.ID, "note": c.Note, "patch": c.Patch, "status": c.Status}
	ours, found, err := store.One[note.Change](db, queries.Named("same-change"), args)
	switch {
	case err != nil:
		return Outdone, err
	case !found:
		return Added, c.Store(db)
	case ours.Status == c.Status:
		return Same, nil
	case ours.Status == note.Proposed:
		return Updated, c.Store(db)
	}
	return Outdone, nil
}

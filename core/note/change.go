package note

import (
	"slices"

	"ecc/core/note/coderef"
	"ecc/core/store"
)

// A Patch is an edit to a note. What is nil or empty stays as it is.
type Patch struct {
	Type    *string        `json:"type,omitempty"`
	Summary *string        `json:"summary,omitempty"`
	Detail  *string        `json:"detail,omitempty"`
	Reason  *string        `json:"reason,omitempty"`
	Tags    *[]string      `json:"tags,omitempty"`
	Refs    *[]coderef.Ref `json:"refs,omitempty"`
	Link    []Link         `json:"link,omitempty"`
	Unlink  []Link         `json:"unlink,omitempty"`
	Retire  *string        `json:"retire,omitempty"`  // The reason.
	Suspect string         `json:"suspect,omitempty"` // With Verdict, a judgement to record.
	Verdict string         `json:"verdict,omitempty"`
	InFile  bool           `json:"in_file,omitempty"` // An assistant already made it in the note's file.
}

// Apply returns n with the patch made. Clean the result before storing it.
func (p Patch) Apply(n Note) Note {
	n = n.copy()
	set(&n.Type, p.Type)
	set(&n.Summary, p.Summary)
	set(&n.Detail, p.Detail)
	set(&n.Reason, p.Reason)
	set(&n.Tags, p.Tags)
	set(&n.Refs, p.Refs)
	n.Links = append(without(n.Links, p.Unlink), without(p.Link, n.Links)...)
	if p.Retire != nil {
		n.Status, n.ArchiveReason = Retired, *p.Retire
	}
	return n
}

// Diff returns the patch that turns before into after.
func Diff(before, after Note) Patch {
	p := Patch{
		Type: changed(before.Type, after.Type), Summary: changed(before.Summary, after.Summary),
		Detail: changed(before.Detail, after.Detail), Reason: changed(before.Reason, after.Reason),
		Link: without(after.Links, before.Links), Unlink: without(before.Links, after.Links),
	}
	// An emptied list must be [] in JSON, since null would mean no change.
	if !slices.Equal(before.Tags, after.Tags) {
		p.Tags = new(append([]string{}, after.Tags...))
	}
	if !slices.Equal(before.Refs, after.Refs) {
		p.Refs = new(append([]coderef.Ref{}, after.Refs...))
	}
	if before.Live() && !after.Live() {
		p.Retire = &after.ArchiveReason
	}
	return p
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func changed(before, after string) *string {
	if before == after {
		return nil
	}
	return &after
}

func without(links, others []Link) []Link {
	return slices.DeleteFunc(slices.Clone(links), func(link Link) bool { return slices.Contains(others, link) })
}

// A Change is a patch to an approved note, which only a person can apply.
type Change struct {
	ID     string `json:"id"`
	Note   string `json:"note"`
	Patch  Patch  `json:"change"`
	Status string `json:"status"`
	Actor
	Time store.Time `json:"time"`
	Base *Note      `json:"base,omitempty"` // The note that it was proposed against.
}

// Propose queues a patch to n and returns the change's id. If the same patch is already
// waiting, that one is now proposed against n. Call it inside Write.
func Propose(db *store.DB, by Actor, n Note, patch Patch) (string, error) {
	c, waiting, err := store.One[Change](db, queries.Named("same-change"), store.Args{"note": n.ID, "patch": patch})
	if err != nil || waiting && len(c.Drifts(n)) == 0 {
		return c.ID, err
	}
	if !waiting {
		c = Change{ID: store.NewID("c"), Note: n.ID, Patch: patch, Status: Proposed, Actor: by, Time: db.Now}
	}
	c.Base = new(n.Content())
	if err := c.Store(db); err != nil {
		return "", err
	}
	return c.ID, Journal(db, by, "propose", n, patch.Apply(n))
}

// Store adds the change, or sets its status and base. Call it inside Write.
func (c Change) Store(db *store.DB) error {
	return db.Exec(queries.Named("put-change"), store.Args{
		"id": c.ID, "note": c.Note, "patch": c.Patch, "status": c.Status, "assistant": c.Assistant, "session": c.Session, "time": c.Time,
		"base": c.Base,
	})
}

// GetChange returns the change with this id, and whether there is one that the reader may see.
func GetChange(db *store.DB, r Reader, id string) (Change, bool, error) {
	v, err := r.open(db)
	if err != nil || !v.ready || !v.unreviewed {
		return Change{}, false, err
	}
	return store.One[Change](db, queries.Named("change"), store.Args{"id": id})
}

// Changes returns the changes that wait for a person, oldest first.
func Changes(db *store.DB, r Reader) ([]Change, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	return rows[Change](v, queries.Named("changes"), nil)
}

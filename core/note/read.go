package note

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"ecc/core/note/coderef"
	"ecc/core/store"
	"ecc/internal/text"
)

// A Reader is who is asking, and from where. Every function that takes one returns only the
// notes that it may see, as its worktree has them, with stale references marked.
type Reader struct {
	Root   string // A folder in the worktree; "" is the main checkout.
	Person bool   // Under approval: strict, only a person sees unapproved notes.
}

// ErrNotFound is wrapped by the error for an id that names no note the reader may see.
var ErrNotFound = errors.New("no note has the id")

// Load returns the notes that have these seqs, in the same order.
func Load(db *store.DB, r Reader, seqs []int64) ([]Note, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	return v.bySeq(seqs)
}

// Find returns the notes that have these ids, in the same order.
func Find(db *store.DB, r Reader, ids ...string) ([]Note, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	return v.byID(ids)
}

// Get returns the note with this id, or an error that wraps ErrNotFound.
func Get(db *store.DB, r Reader, id string) (Note, error) {
	notes, err := Find(db, r, strings.TrimSpace(id))
	if err != nil {
		return Note{}, err
	}
	if len(notes) == 0 {
		return Note{}, fmt.Errorf("%w %q (recall and list show ids; an approved note is served only where its file is checked out)",
			ErrNotFound, text.Line(id, 60))
	}
	return notes[0], nil
}

// Unreadable names each note file that the last sync had to skip, with its line and the cause.
func Unreadable(db *store.DB, r Reader) ([]string, error) {
	v, err := r.open(db)
	if err != nil {
		return nil, err
	}
	return rows[string](v, queries.Named("broken"), nil)
}

// A view is a Reader resolved against one database.
type view struct {
	db         *store.DB
	ready      bool
	checkout   string
	unreviewed bool
	tree       *coderef.Tree // nil without a project
}

func (r Reader) open(db *store.DB) (*view, error) {
	ready, err := db.Ready()
	v := &view{db: db, ready: ready, unreviewed: r.Person || !db.Config().Strict}
	if !ready || db.Project() == nil {
		return v, err
	}
	checkout, err := db.Project().Checkout(r.Root)
	if err != nil {
		return nil, err
	}
	v.tree = coderef.NewTree(checkout.Dir)
	if checkout.Worktree != "" {
		// Until its own files have been read, a worktree is served the main checkout's.
		v.checkout, _, err = store.One[string](db, queries.Named("checkout"), store.Args{"name": checkout.Worktree})
	}
	return v, err
}

// rows runs a query that may read from seen.
func rows[T any](v *view, query string, args store.Args) ([]T, error) {
	if !v.ready {
		return []T{}, nil
	}
	all := store.Args{"checkout": v.checkout, "unreviewed": v.unreviewed, "guessed": Guessed, "user": v.db.User}
	maps.Copy(all, args)
	return store.All[T](v.db, queries.Named("seen")+query, all)
}

// A seenRow is a row of seen.
type seenRow struct {
	Seq                       int64
	ID, Type, Summary, Detail string
	Tags                      []string
	Refs                      []coderef.Ref
	Links                     []Link
	Status                    string
	Reason, ArchiveReason     string
	Assistant, Session        string
	Events                    []string
	Time                      store.Time
	Personal                  bool
	Revision                  int
	Reviewed, Filed           bool
	ApprovedBy, User          string
	Variant                   *Note // What this worktree's file says, if that is something else.
}

func (v *view) notes(query string, args store.Args) ([]Note, error) {
	found, err := rows[seenRow](v, query, args)
	notes := make([]Note, len(found))
	for i, r := range found {
		n := Note{
			ID: r.ID, Type: r.Type, Summary: r.Summary, Detail: r.Detail, Tags: r.Tags, Refs: r.Refs, Links: r.Links,
			Reason: r.Reason, ArchiveReason: r.ArchiveReason, Assistant: r.Assistant, Session: r.Session, Events: r.Events,
			Time: r.Time, Personal: r.Personal, ApprovedBy: r.ApprovedBy, User: r.User,
		}
		if r.Variant != nil {
			n = *r.Variant
		}
		n.Seq, n.Status, n.Revision, n.Reviewed, n.Filed = r.Seq, r.Status, r.Revision, r.Reviewed, r.Filed
		if err := v.markStale(&n); err != nil {
			return nil, err
		}
		notes[i] = n
	}
	return notes, err
}

func (v *view) bySeq(seqs []int64) ([]Note, error) {
	notes, err := v.notes(queries.Named("by-seq"), store.Args{"seqs": seqs})
	return inOrder(notes, seqs, func(n Note) int64 { return n.Seq }), err
}

func (v *view) byID(ids []string) ([]Note, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	notes, err := v.notes(queries.Named("by-id"), store.Args{"ids": ids})
	return inOrder(notes, ids, func(n Note) string { return n.ID }), err
}

func inOrder[K comparable](notes []Note, keys []K, key func(Note) K) []Note {
	index := make(map[K]int, len(notes))
	for i, n := range notes {
		index[key(n)] = i
	}
	ordered := make([]Note, 0, len(notes))
	for _, k := range keys {
		if i, found := index[k]; found {
			ordered = append(ordered, notes[i])
			delete(index, k)
		}
	}
	return ordered
}

// markStale follows moves in the note's references and lists those that no longer hold.
// A personal note belongs to no project, so its references are not checked.
func (v *view) markStale(n *Note) error {
	if v.tree == nil || n.Personal || !n.Live() {
		return nil
	}
	for i, ref := range n.Refs {
		if v.tree.Check(ref) == coderef.Gone {
			to, renamed, err := store.One[string](v.db, queries.Named("renamed"), store.Args{"path": ref.Path, "file": ref.File()})
			if err != nil {
				return err
			}
			if renamed && v.tree.Check(ref.In(to)) != coderef.Gone {
				n.Refs[i] = ref.In(to)
			}
		}
		ref = v.tree.Confirmed(n.ID, n.Refs[i])
		if now := v.tree.Lines(ref); now != ref.Path {
			n.Moved = append(n.Moved, Move{Path: ref.Path, Now: now})
		}
		if state := v.tree.Check(ref); state != coderef.Fresh {
			n.Stale = append(n.Stale, Stale{Path: ref.Path, State: state})
		}
	}
	return nil
}

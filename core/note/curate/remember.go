package curate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"ecc/core/event"
	"ecc/core/note"
	"ecc/core/note/coderef"
	"ecc/core/store"
	"ecc/core/store/option"
	"ecc/internal/projects"
)

// A Draft is a note to be proposed. IfRevision is that of the notes it replaces.
type Draft struct {
	Options
	Type     string      `json:"type"`
	Summary  string      `json:"summary"`
	Detail   string      `json:"detail"`
	Tags     option.List `json:"tags"`
	Refs     option.List `json:"refs"`
	Links    Links       `json:"links"`
	Replaces option.List `json:"replaces"`
	Reason   string      `json:"reason"`
	Personal option.Flag `json:"personal"`
	Events   option.List `json:"events"`
	Time     store.Time  `json:"time"`
	Reader   string      `json:"reader"`
	User     string      `json:"user"`
}

// Links are written as [{"edge": "because", "to": id}, …] or as {"because": id or [id, …]}.
type Links []note.Link

// UnmarshalJSON reads either form.
func (l *Links) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return option.Decode("link field", string(data), (*[]note.Link)(l))
	}
	var byEdge map[string]option.List
	if json.Unmarshal(data, &byEdge) != nil {
		return errors.New(`the option "links" must be like [{"edge": "because", "to": "n-…"}]`)
	}
	for edge, ids := range byEdge {
		for _, id := range ids {
			*l = append(*l, note.Link{Edge: edge, To: id})
		}
	}
	return nil
}

// statusForgotten is the Status of a Draft from history that a person had erased. It has no ID.
const statusForgotten = "forgotten"

// A Result says what became of a Draft.
type Result struct {
	ID        string     `json:"id"`
	Status    string     `json:"status"`
	Duplicate bool       `json:"duplicate"` // ID is a note that already said this.
	Conflicts []Conflict `json:"conflicts"`
	Proposal  string     `json:"proposal,omitempty"` // The change that would add the draft's extras to an approved duplicate.
}

// Remember proposes notes, all or none. The options are the defaults for every draft.
func Remember(db *store.DB, drafts []Draft, o Options) ([]Result, error) {
	if len(drafts) > maxBatch {
		return nil, fmt.Errorf("the batch has %d notes and the limit is %d (send it in parts)", len(drafts), maxBatch)
	}
	if len(drafts) > 0 {
		o.Root = cmp.Or(o.Root, drafts[0].Root)
	}
	results := make([]Result, len(drafts))
	return results, work(db, o, false, func(ed *editor) (err error) {
		for i, draft := range drafts {
			ed.by = actor(note.Actor{Assistant: cmp.Or(draft.Assistant, o.Assistant), Session: cmp.Or(draft.Session, o.Session)})
			if results[i], err = ed.remember(draft); err != nil && len(drafts) > 1 {
				return fmt.Errorf("note %d of %d: %w", i+1, len(drafts), err)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
}

func (ed *editor) remember(draft Draft) (Result, error) {
	n, err := ed.fromDraft(draft)
	if err != nil {
		return Result{}, err
	}
	if isHistory := draft.Time != 0; isHistory {
		if erased, err := wasErased(ed.db, n); erased || err != nil {
			return Result{Status: statusForgotten, Conflicts: []Conflict{}}, err
		}
	}
	twin, opposed, err := ed.alike(n)
	if err != nil {
		return Result{}, err
	}
	if twin != nil {
		return ed.merge(n, *twin)
	}
	if err := ed.commit("remember", note.Note{}, n); err != nil {
		return Result{}, err
	}
	conflicts, err := ed.suspect(n, opposed, draft.Reader == "person" || !ed.db.Config().Strict)
	return Result{ID: n.ID, Status: n.Status, Conflicts: conflicts}, err
}

func (ed *editor) fromDraft(draft Draft) (note.Note, error) {
	n := note.Note{
		ID: store.NewID("n"), Type: draft.Type, Summary: draft.Summary, Detail: draft.Detail, Status: note.Proposed,
		Tags: draft.Tags, Refs: refs(draft.Refs), Links: slices.Clone(draft.Links), Reason: draft.Reason, Events: draft.Events,
		Assistant: ed.by.Assistant, Session: ed.by.Session, Time: cmp.Or(draft.Time, ed.db.Now), Personal: bool(draft.Personal),
	}
	if err := option.OneOf("reader", draft.Reader, "assistant", "person"); err != nil {
		return n, err
	}
	for _, id := range draft.Replaces {
		n.Links = append(n.Links, note.Link{Edge: note.Replaces, To: id})
		if draft.IfRevision != nil {
			if _, err := ed.live(id, draft.IfRevision); err != nil {
				return n, err
			}
		}
	}
	if p := ed.db.Project(); p != nil && projects.IsPersonal(p) && !n.Personal {
		return n, errors.New("ecc is not set up here, so only a personal note can be kept (make it personal, or run ecc setup in the project's folder)")
	}
	var err error
	if n.User, err = event.UserOf(ed.db, draft.User, n.Session); err != nil {
		return n, err
	}
	n, err = ed.clean(n)
	if err != nil {
		return n, err
	}
	return n, ed.checkLinks(n, n.Links)
}

// merge gives a note what its duplicate n would have added, so that nothing said is lost.
func (ed *editor) merge(n, twin note.Note) (Result, error) {
	id, err := ed.change("update", twin, note.Patch{
		Detail: new(cmp.Or(twin.Detail, n.Detail)), Reason: new(cmp.Or(twin.Reason, n.Reason)),
		Tags: new(takenUp(slices.Concat(twin.Tags, n.Tags))), Refs: new(slices.Concat(twin.Refs, n.Refs)), Link: n.Links,
	})
	result := Result{ID: twin.ID, Status: twin.Status, Duplicate: true, Conflicts: []Conflict{}}
	if id != twin.ID {
		result.Proposal = id
	}
	return result, err
}

func refs(paths []string) []coderef.Ref {
	refs := make([]coderef.Ref, len(paths))
	for i, path := range paths {
		refs[i].Path = path
	}
	return refs
}

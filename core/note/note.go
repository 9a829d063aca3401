// Package note holds what should last: decisions, rules and cautions, linked as a graph.
//
// It defines a Note and its vocabulary, reads notes as a Reader may see them (Load, List,
// Briefing), and stores them (Put). The rules about who may change what are in package curate,
// and the Markdown files behind approved notes in packages notefile and checkout.
package note

import (
	_ "embed"
	"reflect"
	"slices"

	"ecc/core/note/coderef"
	"ecc/core/store"
)

//go:embed note.sql
var queries store.Queries

// A Note is one lasting statement.
type Note struct {
	Seq           int64         `json:"-"`
	ID            string        `json:"id"`
	Type          string        `json:"type"`
	Summary       string        `json:"summary"`
	Detail        string        `json:"detail,omitempty"`
	Tags          []string      `json:"tags,omitempty"`
	Refs          []coderef.Ref `json:"refs,omitempty"`
	Links         []Link        `json:"links,omitempty"`
	Status        string        `json:"status"`
	Reason        string        `json:"reason,omitempty"`         // Why it was written.
	ArchiveReason string        `json:"archive_reason,omitempty"` // Why it was replaced, retired or rejected.
	Assistant     string        `json:"assistant,omitempty"`
	Session       string        `json:"session,omitempty"`
	Events        []string      `json:"events,omitempty"`
	Time          store.Time    `json:"time"`
	Personal      bool          `json:"personal,omitempty"`
	ApprovedBy    string        `json:"approved_by,omitempty"` // Who first approved it.
	User          string        `json:"user,omitempty"`        // Whose it is, in a database that a program keeps for many.

	// The rest belongs to one database and is in no note file.
	Revision int     `json:"revision,omitempty"`
	Reviewed bool    `json:"reviewed,omitempty"` // Approved, or was until it was archived.
	Filed    bool    `json:"-"`                  // Served only where its file is checked out.
	Stale    []Stale `json:"stale,omitempty"`
	Moved    []Move  `json:"moved,omitempty"`
	Disputes []Pair  `json:"-"` // Set by Briefing.
}

// A Link is an edge from a note to another.
type Link struct {
	Edge string `json:"edge"`
	To   string `json:"to"`
}

// Stale names a referenced file that is no longer as the note knew it.
type Stale struct {
	Path  string        `json:"path"`
	State coderef.State `json:"state"`
}

// A Move gives the numbers that the lines of a reference have today.
type Move struct {
	Path string `json:"path"`
	Now  string `json:"now"`
}

// The statuses of a note.
const (
	Proposed   = "proposed"
	Approved   = "approved"
	Superseded = "superseded"
	Retired    = "retired"
	Rejected   = "rejected"
)

// ResumePointer is the tag of a note that says where to take work up again.
const ResumePointer = "resume-pointer"

// SaidOnce is the tag of a proposal that rules made of one sentence of a prompt.
const SaidOnce = "said-once"

// IsGuess reports whether only a rule vouches for the note. Such a note is found when asked for, and never told unasked.
func (n Note) IsGuess() bool {
	return n.Status == Proposed && !n.Filed && slices.Contains(n.Tags, SaidOnce)
}

// Live reports whether the note still stands.
func (n Note) Live() bool { return n.Status == Proposed || n.Status == Approved }

// Targets returns the ids that the note links to by edge.
func (n Note) Targets(edge string) []string {
	var ids []string
	for _, link := range n.Links {
		if link.Edge == edge {
			ids = append(ids, link.To)
		}
	}
	return ids
}

// Content returns a copy of the note with only what a note file holds.
func (n Note) Content() Note {
	n.Seq, n.Revision, n.Reviewed, n.Filed = 0, 0, false, false
	n.Stale, n.Moved, n.Disputes = nil, nil, nil
	n.Tags, n.Refs, n.Links, n.Events = clone(n.Tags), clone(n.Refs), clone(n.Links), clone(n.Events)
	return n
}

// Same reports whether two notes would make the same file.
func Same(a, b Note) bool { return reflect.DeepEqual(a.Content(), b.Content()) }

// clone copies a list, giving every empty one the same form.
func clone[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return slices.Clone(list)
}

// Package session describes a session in a way that a person knows it by.
//
// A handoff's headline does not serve: it tells where the work stands, which may be "commit and push", or a task
// taken over from another session. The request that opened a session tells what it was about.
package session

import (
	_ "embed"
	"slices"
	"strings"

	"ecc/core/index/lexical"
	"ecc/core/store"
	"ecc/internal/text"
)

//go:embed session.sql
var queries store.Queries

const (
	maxHeadline = 160 // bytes
	// maxRequests from each end of a session are searched for one that names a subject.
	maxRequests = 10
)

// A Session is described by its own events alone.
type Session struct {
	ID, Assistant, Branch string
	Started, Active       store.Time
	// Headline is its first request that names a subject. Latest is its last, if that is another.
	Headline, Latest string
}

// Describe returns a session. Of one that is not on this machine it knows only the id.
func Describe(db *store.DB, id string) (Session, error) {
	args := store.Args{"id": id, "limit": maxRequests}
	s, found, err := store.One[Session](db, queries.Named("describe"), args)
	if !found {
		return Session{ID: id}, err
	}
	requests, err := store.All[string](db, queries.Named("requests"), args)
	if err != nil {
		return s, err
	}
	requests = slices.DeleteFunc(requests, lexical.Vague)
	if len(requests) == 0 {
		s.Headline, err = unprompted(db, args)
		return s, err
	}
	s.Headline = text.Clip(requests[0], maxHeadline)
	if latest := text.Clip(requests[len(requests)-1], maxHeadline); latest != s.Headline {
		s.Latest = latest
	}
	return s, nil
}

// unprompted is the headline of a session in which the person said nothing, or only such as "go on".
func unprompted(db *store.DB, args store.Args) (string, error) {
	files, err := store.All[string](db, queries.Named("first-files"), args)
	if len(files) > 0 || err != nil {
		return text.Clip("Changes to "+strings.Join(files, ", "), maxHeadline), err
	}
	first, _, err := store.One[string](db, queries.Named("first-work"), args)
	return text.Clip(first, maxHeadline), err
}

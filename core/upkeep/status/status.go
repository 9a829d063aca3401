// Package status reports what a database holds and how well ecc is working.
package status

import (
	_ "embed"

	"ecc"
	"ecc/core/event"
	"ecc/core/event/failure"
	"ecc/core/event/shown"
	"ecc/core/index/vector"
	"ecc/core/note"
	"ecc/core/store"
	"ecc/core/upkeep/redaction"
)

//go:embed status.sql
var query string

const (
	bytesPerToken = 4 // the usual estimate for English and code
	maxFailures   = 10
)

// Counts are of the rows as stored, whoever may see them.
type Counts struct {
	Events    int        `json:"events"`
	Sessions  int        `json:"sessions"`
	Notes     int        `json:"notes"` // live ones: approved and proposed
	Approved  int        `json:"approved"`
	Proposals int        `json:"proposals"` // new notes and changes that wait for a person
	Suspects  int        `json:"suspects"`
	Bytes     int        `json:"bytes"`
	LastEvent store.Time `json:"last_event,omitzero"`
}

// Status is the result of ecc_status.
type Status struct {
	Version string `json:"version"`
	Format  int    `json:"format"`
	Project string `json:"project,omitempty"` // its id
	Counts
	Recall         vector.Description `json:"recall"`
	Compression    string             `json:"compression"` // the setting compression.tier
	InjectedBytes  int                `json:"injected_bytes"`
	InjectedTokens int                `json:"injected_tokens"`
	Spooled        int                `json:"spooled"`
	RedactionDue   bool               `json:"redaction_due"`
	Failures       []failure.Failure  `json:"failures"`
	// Problems are the settings and note files that had to be skipped.
	Problems []string `json:"problems"`
}

// Of returns the database's status.
func Of(db *store.DB) (s Status, err error) {
	s = Status{Version: ecc.Version, Format: store.Format(), Spooled: len(event.Spooled(db)), Compression: db.Config().Tier}
	s.Problems = append([]string{}, db.Config().Problems...)
	if p := db.Project(); p != nil {
		s.Project = p.ID()
	}
	if s.Failures, err = failure.Recent(db); err != nil {
		return s, err
	}
	s.Failures = s.Failures[max(len(s.Failures)-maxFailures, 0):]
	if s.Recall, err = vector.Describe(db); err != nil {
		return s, err
	}
	if ready, err := db.Ready(); !ready {
		return s, err
	}
	if s.Counts, _, err = store.One[Counts](db, query, nil); err != nil {
		return s, err
	}
	if s.RedactionDue, err = redaction.IsDue(db); err != nil {
		return s, err
	}
	unreadable, err := note.Unreadable(db, note.Reader{})
	if err != nil {
		return s, err
	}
	s.Problems = append(s.Problems, unreadable...)
	s.InjectedBytes, err = shown.Bytes(db)
	s.InjectedTokens = s.InjectedBytes / bytesPerToken
	return s, err
}

package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	eccsql "ecc/sql"
)

// An event is an argument of ecc_capture.
type event map[string]any

type statement struct{ Text, Status, By string }

type inherited struct{ Text, Session string }

type handoff struct {
	Headline                     string
	Done                         []string
	Inherited                    []inherited
	Task, Status, Tier, Fallback string
	NextSteps                    []string `json:"next_steps"`
	OpenQuestions                []string `json:"open_questions"`
	Files                        []string
	Decisions, Errors            []statement
}

// A memory is an empty database. It keeps its first error, and then does nothing more.
type memory struct {
	*sql.DB
	err error
}

func open() *memory { return &memory{DB: eccsql.Open(":memory:", eccsql.DefaultWait)} }

func (m *memory) text(query string, args ...any) (value string) {
	if m.err == nil {
		if value, m.err = eccsql.Text(context.Background(), m.DB, query, args...); m.err != nil {
			m.err = fmt.Errorf("%s: %w", query, m.err)
		}
	}
	return value
}

func (m *memory) capture(events ...event) {
	if batch, err := json.Marshal(events); err != nil {
		m.err = err
	} else if len(events) > 0 {
		m.text("SELECT ecc_capture(?)", string(batch))
	}
}

func (m *memory) synthesize(session, tier string) (h handoff) {
	if text := m.text("SELECT ecc_synthesize(?, json_object('tier', ?))", session, tier); m.err == nil {
		m.err = json.Unmarshal([]byte(text), &h)
	}
	return h
}

func (m *memory) brief(options eccsql.Options) string {
	return m.text("SELECT ecc_brief(?)", options.String())
}

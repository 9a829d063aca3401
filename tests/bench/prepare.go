//go:build unix

package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ecc/internal/project"
	"ecc/internal/text"
	eccsql "ecc/sql"
)

const sessionEvents = 200

func projectOf(events int) *project.Project {
	return &project.Project{Root: filepath.Join(*work, fmt.Sprint(events))}
}

// create starts a project again from nothing.
func create(p *project.Project) (*sql.DB, error) {
	if err := errors.Join(os.RemoveAll(p.Root), os.MkdirAll(p.Root, 0o700)); err != nil {
		return nil, err
	}
	return eccsql.Create(p)
}

// prepare builds the projects from real text, repeated as often as it takes, and reports its throughput.
func prepare() error {
	pool, err := transcriptEvents()
	if err != nil {
		return err
	}
	corpus, err := texts("corpus.jsonl")
	if err := errors.Join(err, writeSamples(pool)); err != nil {
		return err
	}
	notes := notesFrom(corpus, pool)
	for i, text := range corpus {
		pool = append(pool, record{Kind: []string{"prompt", "reply"}[i%2], Text: text})
	}
	for _, size := range sizes() {
		if err := fill(projectOf(size), size, pool, notes); err != nil {
			return err
		}
	}
	return preparePeer(notes)
}

type draft struct {
	Type    string   `json:"type"`
	Summary string   `json:"summary"`
	Detail  string   `json:"detail"`
	Refs    []string `json:"refs,omitempty"`
}

// notesFrom has a few more than are needed, since ecc will take some for duplicates.
func notesFrom(corpus []string, events []record) []draft {
	events = slices.DeleteFunc(slices.Clone(events), func(e record) bool { return !filepath.IsLocal(e.Path) || e.Kind != "edit" })
	types := []string{"decision", "fact", "rule", "decision", "fact", "workflow", "problem", "reference", "fact", "caution"}
	var notes []draft
	for _, source := range corpus {
		summary, detail, _ := strings.Cut(source, "\n")
		if len(summary) < 30 {
			continue
		}
		n := draft{Type: types[len(notes)%len(types)], Summary: text.Line(summary, 200), Detail: text.Line(detail, 400)}
		if len(notes)%100 == 9 {
			n.Refs = []string{events[len(notes)%len(events)].Path}
		}
		notes = append(notes, n)
	}
	return notes
}

func fill(p *project.Project, size int, pool []record, notes []draft) error {
	db, err := create(p)
	if err != nil {
		return err
	}
	defer db.Close()
	call := func(query string, arg any) error {
		encoded, err := json.Marshal(arg)
		if err == nil {
			_, err = eccsql.Text(context.Background(), db, query, string(encoded))
		}
		return err
	}
	number := func(query string) (n int) {
		err = errors.Join(err, db.QueryRow(query).Scan(&n))
		return n
	}
	const bytes = "SELECT ecc_status() ->> 'bytes'"
	began := time.Now()
	for from := 0; from < size && err == nil; from += 10 * sessionEvents {
		var batch []record
		for i := from; i < min(from+10*sessionEvents, size); i++ {
			e := pool[i%len(pool)]
			e.Session, e.Key, e.Assistant = fmt.Sprint("session-", i/sessionEvents), fmt.Sprint(i), "claude-code"
			e.Time = began.Add(time.Duration(i-size) * (365 * 24 * time.Hour / time.Duration(size)))
			batch = append(batch, e)
		}
		err = call("SELECT ecc_capture(?)", batch)
	}
	captured, plain := time.Since(began), number(bytes)
	began = time.Now()
	embedded := number("SELECT ecc_index() ->> 'embedded'")
	fmt.Printf("%d events: %.0f captured and %.0f embedded (static) a second; %d bytes each, %d with vectors, of which %d are text\n",
		size, float64(size)/captured.Seconds(), float64(embedded)/time.Since(began).Seconds(), plain/size, number(bytes)/size,
		number("SELECT sum(length(CAST(coalesce(text, '') || coalesce(output, '') AS BLOB))) FROM ecc_events")/size)
	for have := 0; have < noteCount && err == nil; have = number("SELECT count(*) FROM ecc_notes") {
		take := min(noteCount-have, 500, len(notes))
		if take == 0 {
			return fmt.Errorf("the data has text for only %d notes", have)
		}
		err, notes = call("SELECT ecc_remember(?)", notes[:take]), notes[take:]
	}
	for _, query := range []string{
		fmt.Sprintf("SELECT ecc_approve((SELECT json_group_array(id) FROM (SELECT id FROM ecc_notes ORDER BY id LIMIT %d)))", approvedNotes),
		"SELECT ecc_synthesize(NULL, '{\"tier\":\"tier1\"}')",
		"SELECT ecc_index()",
	} {
		if err == nil {
			_, err = eccsql.Text(context.Background(), db, query)
		}
	}
	return err
}

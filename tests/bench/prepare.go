//go:build unix

package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ecc/internal/project"
	"ecc/internal/text"
	eccsql "ecc/sql"
)

func projectOf(events int) *project.Project {
	return &project.Project{Root: filepath.Join(*work, fmt.Sprint(events))}
}

// create starts a Git project again from nothing.
func create(p *project.Project) (*sql.DB, error) {
	if err := errors.Join(os.RemoveAll(p.Root), os.MkdirAll(p.Root, 0o700)); err != nil {
		return nil, err
	}
	if _, err := run(exec.Command("git", "init", "--quiet", p.Root)); err != nil {
		return nil, err
	}
	return eccsql.Create(p)
}

// prepare builds the projects from real sessions, repeated as often as it takes, and reports its throughput.
func prepare() error {
	events, err := realEvents()
	if err != nil {
		return err
	}
	if err := writeSamples(events); err != nil {
		return err
	}
	notes := notesFrom(events)
	for _, size := range append([]int{smallEvents}, sizes()...) {
		if err := fill(size, events, notes); err != nil {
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

// notesFrom makes a note of each line that an assistant wrote, with the next line as its detail.
// It has more than are needed, since ecc will take some for duplicates.
func notesFrom(events []record) []draft {
	const shortest = 40
	types := []string{"decision", "fact", "rule", "decision", "fact", "workflow", "problem", "reference", "fact", "caution"}
	var notes []draft
	var lastEdited string
	for _, e := range events {
		if e.Kind == "edit" && filepath.IsLocal(e.Path) {
			lastEdited = e.Path
		}
		if e.Kind != "reply" {
			continue
		}
		lines := slices.DeleteFunc(strings.Split(e.Text, "\n"), func(line string) bool { return len(strings.TrimSpace(line)) < shortest })
		for i, line := range lines {
			n := draft{Type: types[len(notes)%len(types)], Summary: text.Line(line, 200), Detail: text.Line(lines[(i+1)%len(lines)], 400)}
			if len(notes)%100 == 9 && lastEdited != "" {
				n.Refs = []string{lastEdited}
			}
			notes = append(notes, n)
		}
	}
	return notes
}

// A builder fills one project. After an error its methods do nothing.
type builder struct {
	db  *sql.DB
	err error
}

func (b *builder) number(query string) (n int) {
	if b.err == nil {
		b.err = b.db.QueryRowContext(context.Background(), query).Scan(&n)
	}
	return n
}

// send runs a query whose one argument is a value as JSON.
func (b *builder) send(query string, value any) {
	encoded, err := json.Marshal(value)
	b.err = errors.Join(b.err, err)
	b.run(query, string(encoded))
}

func (b *builder) run(query string, args ...any) {
	if b.err == nil {
		_, b.err = eccsql.Text(context.Background(), b.db, query, args...)
	}
}

func fill(size int, events []record, notes []draft) error {
	db, err := create(projectOf(size))
	if err != nil {
		return err
	}
	defer db.Close()
	b := &builder{db: db}
	const bytes = "SELECT ecc_status() ->> 'bytes'"

	began := time.Now()
	b.addEvents(size, events)
	capturing := time.Since(began)
	plain := b.number(bytes)

	began = time.Now()
	embedded := b.number("SELECT ecc_index() ->> 'embedded'")
	embedding := time.Since(began)
	said := b.number("SELECT sum(length(CAST(coalesce(text, '') || coalesce(output, '') AS BLOB))) FROM ecc_events")
	fmt.Printf("%d events: %.0f captured and %.0f embedded (static) a second; %d bytes each, %d with vectors, of which %d are text\n",
		size, float64(size)/capturing.Seconds(), float64(embedded)/embedding.Seconds(), plain/size, b.number(bytes)/size, said/size)

	b.addNotes(min(size/eventsPerNote, noteCount), notes)
	b.run(`SELECT ecc_synthesize(NULL, '{"tier":"tier1"}')`)
	b.run("SELECT ecc_index()")
	return b.err
}

// addEvents spreads the sessions over the past year, under new names each time that they come round.
func (b *builder) addEvents(size int, events []record) {
	const batchSize, year = 2000, 365 * 24 * time.Hour
	first := time.Now().Add(-year)
	for from := 0; from < size; from += batchSize {
		var batch []record
		for i := from; i < min(from+batchSize, size); i++ {
			e := events[i%len(events)]
			e.Session = fmt.Sprint(i/len(events), "-", e.Session)
			e.Key = fmt.Sprint(i)
			e.Time = first.Add(year / time.Duration(size) * time.Duration(i))
			batch = append(batch, e)
		}
		b.send("SELECT ecc_capture(?)", batch)
	}
}

func (b *builder) addNotes(count int, notes []draft) {
	const batchSize = 500
	for have := 0; have < count && b.err == nil; have = b.number("SELECT count(*) FROM ecc_notes") {
		take := min(count-have, batchSize, len(notes))
		if take == 0 {
			b.err = fmt.Errorf("the data has text for only %d notes", have)
		}
		b.send("SELECT ecc_remember(?)", notes[:take])
		notes = notes[take:]
	}
	b.run("SELECT ecc_approve((SELECT json_group_array(id) FROM (SELECT id FROM ecc_notes ORDER BY id LIMIT ?)))", count/notesPerApproved)
}

//go:build unix

package main

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// A record is an event's fields.
type record struct {
	Kind      string    `json:"kind"`
	Text      string    `json:"text"`
	Path      string    `json:"path,omitempty"`
	Exit      *int      `json:"exit,omitempty"`
	Output    string    `json:"output,omitempty"`
	Item      string    `json:"item,omitempty"`
	Status    string    `json:"status,omitempty"`
	Session   string    `json:"session,omitempty"`
	Assistant string    `json:"assistant,omitempty"`
	Key       string    `json:"key,omitempty"`
	Time      time.Time `json:"time,omitzero"`
}

// samples are what the timed processes are given.
type samples struct {
	Tools            []record
	Prompts, Replies []string
	Queries          []string
}

func samplesFile() string { return filepath.Join(*work, "samples.json") }

func loadSamples() (s samples, err error) {
	content, err := os.ReadFile(samplesFile())
	if err == nil {
		err = json.Unmarshal(content, &s)
	}
	return s, err
}

// questions returns what people would ask about the sessions.
func questions() ([]string, error) {
	file, err := os.Open(filepath.Join(*data, "questions.jsonl"))
	if err != nil {
		return nil, fmt.Errorf("%w (set DATA)", err)
	}
	defer file.Close()
	var all []string
	for decoder := json.NewDecoder(file); decoder.More(); {
		var line struct{ Question string }
		if err := decoder.Decode(&line); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
		all = append(all, line.Question)
	}
	return all, nil
}

// realEvents returns the events of every project in the data, session by session.
func realEvents() ([]record, error) {
	entries, err := os.ReadDir(*data)
	if err != nil {
		return nil, fmt.Errorf("%w (set DATA)", err)
	}
	var all []record
	for _, entry := range entries {
		sessions, _ := filepath.Glob(filepath.Join(*data, entry.Name(), "*.jsonl.gz"))
		if len(sessions) == 0 {
			continue
		}
		events, err := importSessions(entry.Name(), sessions)
		if err != nil {
			return nil, err
		}
		all = append(all, events...)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%q has no PROJECT/SESSION.jsonl.gz (set DATA)", *data)
	}
	return all, nil
}

// importSessions imports transcripts into a project of their own, reports how fast that was, and returns the events.
func importSessions(name string, sessions []string) (events []record, err error) {
	p := &project.Project{Root: filepath.Join(*work, "imported", name)}
	db, err := create(p)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	args := []string{"import", "transcript"}
	var bytes int64
	for _, session := range sessions {
		path := filepath.Join(p.Root, strings.TrimSuffix(filepath.Base(session), ".gz"))
		size, err := expand(session, path)
		if err != nil {
			return nil, err
		}
		args = append(args, path)
		bytes += size
	}
	command := ecc(p.Root, args...)
	command.Env = append(os.Environ(), "ECC_EMBED=off")
	took, err := run(command)
	if err != nil {
		return nil, err
	}
	all, err := eccsql.Text(context.Background(), db, `
		SELECT json_group_array(json_object('kind', kind, 'text', text, 'path', path, 'exit', exit, 'output', output,
			'item', item, 'status', status, 'session', session, 'assistant', assistant))
		FROM (SELECT * FROM ecc_events ORDER BY session, time, seq)`)
	if err == nil {
		err = json.Unmarshal([]byte(all), &events)
	}
	fmt.Printf("Imported %s: %d sessions, %.0f MB and %d events in %.1f s\n", name, len(sessions), float64(bytes)/1e6, len(events), took.wall.Seconds())
	return events, err
}

func expand(from, to string) (size int64, err error) {
	compressed, err := os.Open(from)
	if err != nil {
		return 0, err
	}
	defer compressed.Close()
	plain, err := gzip.NewReader(compressed)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", from, err)
	}
	file, err := os.Create(to)
	if err != nil {
		return 0, err
	}
	size, err = io.Copy(file, plain)
	return size, errors.Join(err, file.Close())
}

func writeSamples(events []record) error {
	const each = 300 // More than a run has rounds, and few enough to keep the timing process small.
	queries, err := questions()
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	random.Shuffle(len(queries), func(i, j int) { queries[i], queries[j] = queries[j], queries[i] })
	s := samples{Queries: queries}
	for _, i := range random.Perm(len(events)) {
		switch e := events[i]; e.Kind {
		case "prompt":
			s.Prompts = append(s.Prompts, e.Text)
		case "reply":
			s.Replies = append(s.Replies, e.Text)
		case "read", "edit", "command":
			s.Tools = append(s.Tools, e)
		}
	}
	s.Prompts = s.Prompts[:min(each, len(s.Prompts))]
	s.Replies = s.Replies[:min(each, len(s.Replies))]
	s.Tools = s.Tools[:min(each, len(s.Tools))]
	content, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return os.WriteFile(samplesFile(), content, 0o600)
}

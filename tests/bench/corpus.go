//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// A record is an event's fields, or a retrieval set's record or query.
type record struct {
	Kind      string    `json:"kind"`
	Text      string    `json:"text"`
	Path      string    `json:"path,omitempty"`
	Exit      *int      `json:"exit,omitempty"`
	Output    string    `json:"output,omitempty"`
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

// texts returns the text of every line in the files of one name in the retrieval sets.
func texts(name string) ([]string, error) {
	paths, _ := filepath.Glob(filepath.Join(*data, "retrieval", "*", name))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%q has no retrieval/*/%s (set DATA)", *data, name)
	}
	var all []string
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		for decoder := json.NewDecoder(file); err == nil; {
			var line struct{ Text string }
			if err = decoder.Decode(&line); err == nil {
				all = append(all, line.Text)
			}
		}
		if file.Close(); !errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return all, nil
}

// transcriptEvents imports the transcripts into a project of their own, and returns the events.
func transcriptEvents() (events []record, err error) {
	p := &project.Project{Root: filepath.Join(*work, "transcripts")}
	db, err := create(p)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	paths, _ := filepath.Glob(filepath.Join(*data, "transcripts", "*", "*"))
	bytes := int64(0)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			bytes += info.Size()
		}
	}
	command := ecc(p.Root, append([]string{"import", "transcript"}, paths...)...)
	command.Dir, command.Env = "", append(os.Environ(), "ECC_EMBED=off")
	took, err := run(command)
	if err != nil {
		return nil, err
	}
	all, err := eccsql.Text(context.Background(), db, `SELECT json_group_array(json_object('kind', kind, 'text', text, 'path', path, 'exit', exit, 'output', output))
		FROM ecc_events WHERE kind IN ('prompt', 'reply', 'read', 'edit', 'command', 'tool')`)
	if err == nil {
		err = json.Unmarshal([]byte(all), &events)
	}
	fmt.Printf("ecc import transcript: %.1f MB and %d events a second\n", float64(bytes)/1e6/took.wall.Seconds(), int(float64(len(events))/took.wall.Seconds()))
	return events, err
}

func writeSamples(events []record) error {
	queries, err := texts("queries.jsonl")
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	// Whole issues are left out: what people and assistants ask is a line or two.
	s := samples{Queries: slices.DeleteFunc(queries, func(q string) bool { return len(q) > 300 })}
	random.Shuffle(len(s.Queries), func(i, j int) { s.Queries[i], s.Queries[j] = s.Queries[j], s.Queries[i] })
	for _, i := range random.Perm(len(events)) {
		switch e := events[i]; {
		case e.Kind == "prompt":
			s.Prompts = append(s.Prompts, e.Text)
		case e.Kind == "reply":
			s.Replies = append(s.Replies, e.Text)
		case e.Kind != "tool" && len(s.Tools) < 300:
			s.Tools = append(s.Tools, e)
		}
	}
	content, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return os.WriteFile(samplesFile(), content, 0o600)
}

//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// A job is a command. In its line, a word in capitals stands for something in the project.
type job struct {
	line string
	// once is for a job that would find nothing to do the next time.
	once bool
}

// jobs are in an order in which each leaves the next something to do.
var jobs = []job{
	{line: "status"},
	{line: "brief"},
	{line: "recall"},
	{line: "search why did the test fail"},
	{line: "search --path FILE test"},
	{line: "list --type rule"},
	{line: "recent --kind command"},
	{line: "sessions"},
	{line: "why FILE"},
	{line: "graph FILE"},
	{line: "synthesize"},
	{line: "remind why did the test fail"},
	{line: "get EVENT --around 5"},
	{line: "get NOTE"},
	{line: "timeline NOTE"},
	{line: "audit"},
	{line: "review"},
	{line: "distill"},
	{line: "sync"},
	{line: "verify"},
	{line: "export"},
	{line: "index"},
	{line: "redact --dry-run", once: true},
	{line: "capture message hello"},
	{line: "remember fact The-benchmark-wrote-this", once: true},
	{line: "update NOTE --detail changed", once: true},
	{line: "retire NOTE outdated", once: true},
	{line: "backup BACKUP", once: true},
	{line: "import ecc BACKUP", once: true},
	{line: "forget SESSION", once: true},
	{line: "approve --all", once: true},
	{line: "prune --before yesterday", once: true},
}

// A subject is a copy of a project, which the jobs may change.
type subject struct {
	root  string
	words map[string]string
}

// timeGrowth runs each job on the small project and on the one that is ten times as large, in turns.
func timeGrowth() error {
	small, smallErr := newSubject(smallEvents)
	usual, usualErr := newSubject(usualEvents)
	if err := errors.Join(smallErr, usualErr); err != nil {
		return err
	}
	fmt.Printf("\n| Command | At %d events, ms | At %d, ms | × |\n|---|--:|--:|--:|\n", smallEvents, usualEvents)
	for _, j := range jobs {
		times := 7
		if j.once {
			times = 1
		}
		var before, after []cost
		for range times {
			a, aErr := small.run(j)
			b, bErr := usual.run(j)
			if err := errors.Join(aErr, bErr); err != nil {
				return err
			}
			before = append(before, a)
			after = append(after, b)
		}
		a, b := percentile(before, 50), percentile(after, 50)
		fmt.Printf("| `%s` | %.0f | %.0f | %.1f |\n", j.line, a, b, b/a)
	}
	return errors.Join(os.RemoveAll(small.root), os.RemoveAll(usual.root))
}

func newSubject(size int) (subject, error) {
	root := filepath.Join(*work, fmt.Sprint("copy-", size))
	s := subject{root: root, words: map[string]string{"BACKUP": filepath.Join(root, "backup.db")}}
	if err := errors.Join(os.RemoveAll(root), os.CopyFS(root, os.DirFS(projectOf(size).Root))); err != nil {
		return s, err
	}
	db := eccsql.Open((&project.Project{Root: root}).DatabasePath(), eccsql.DefaultWait)
	defer db.Close()
	for word, query := range map[string]string{
		"FILE":    "SELECT path FROM ecc_events WHERE kind = 'edit' AND path NOT LIKE '/%' GROUP BY path ORDER BY count(*) DESC",
		"EVENT":   "SELECT id FROM ecc_events WHERE kind = 'prompt' ORDER BY seq",
		"SESSION": "SELECT id FROM ecc_sessions ORDER BY started",
		"NOTE":    "SELECT id FROM ecc_notes WHERE status = 'approved'",
	} {
		var err error
		if s.words[word], err = eccsql.Text(context.Background(), db, query); err != nil {
			return s, err
		}
	}
	return s, nil
}

func (s subject) run(j job) (cost, error) {
	args := strings.Fields(j.line)
	for i, arg := range args {
		if word, ok := s.words[arg]; ok {
			args[i] = word
		}
	}
	return run(ecc(s.root, args...))
}

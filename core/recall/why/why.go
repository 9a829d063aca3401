// Package why gathers what lies behind a file or a line: its notes, its commits and the conversation in which it was written.
// It quotes them and draws no conclusion. Start at Write; trail.go finds the session, passage.go chooses the quotes, and
// print.go fits them to the page.
package why

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"ecc/core/event/redact"
	"ecc/core/note"
	"ecc/core/recall"
	"ecc/core/store"
	"ecc/core/store/option"
	"ecc/internal/git"
	"ecc/internal/project"
)

//go:embed why.sql
var queries store.Queries

const (
	// maxCommits are read, so that those which explain themselves can be preferred.
	maxCommits = 30
	// nearLines on each side of the line tell what it is about.
	nearLines    = 3
	maxPathBytes = 4096
)

// Options are those of ecc_why.
type Options struct {
	Line   *int       `json:"line"`
	Now    store.Time `json:"now"`
	Root   string     `json:"root"`
	Reader string     `json:"reader"`
}

// An inquiry is one question, and what has been found.
type inquiry struct {
	db       *store.DB
	checkout project.Checkout // Its Dir is "" without a project.
	path     string
	line     int    // 0 for the whole file
	text     string // of the line
	near     string // the lines around it

	commits  []git.Commit // newest first
	pathThen string       // of the line's file in the newest of them
	remark   string       // what the reader should know about the commits
	notes    []note.Note
	trails   []trail
}

// Write returns what is known of why a file, or the line in "PATH:LINE", is as it is.
func Write(db *store.DB, target string, o Options) (string, error) {
	if err := option.OneOf("reader", o.Reader, "assistant", "person"); err != nil {
		return "", err
	}
	db.Now = cmp.Or(o.Now, db.Now)
	q := &inquiry{db: db}
	if err := q.locate(target, o); err != nil {
		return "", err
	}
	if err := q.readLine(); err != nil {
		return "", err
	}
	q.readCommits()
	ready, err := db.Ready()
	if !ready {
		return q.print(), err
	}
	if q.notes, err = note.OnFile(db, note.Reader{Root: o.Root, Person: o.Reader == "person"}, q.path); err != nil {
		return "", err
	}
	if err := q.findTrails(); err != nil {
		return "", err
	}
	return q.print(), nil
}

func (q *inquiry) locate(target string, o Options) (err error) {
	if len(target) > maxPathBytes {
		return fmt.Errorf("the path has %d bytes, over the limit of %d", len(target), maxPathBytes)
	}
	// Compilers add a column, and reviews a last line.
	if parts := regexp.MustCompile(`^(.+?):(\d+)(?:[:-]\d+)?$`).FindStringSubmatch(target); parts != nil {
		line, _ := strconv.Atoi(parts[2]) // Too large a number becomes the largest.
		target = parts[1]
		o.Line = cmp.Or(o.Line, &line)
	}
	if o.Line != nil {
		if q.line = *o.Line; q.line < 1 {
			return errors.New("lines are counted from 1")
		}
	}
	if q.path, err = recall.RelativePath(q.db, o.Root, target); err != nil {
		return err
	}
	if !filepath.IsLocal(q.path) || q.path == "." {
		return fmt.Errorf("%.200q is not a file in the project (give a path from its top folder, such as src/main.go:12)", target)
	}
	if p := q.db.Project(); p != nil {
		q.checkout, err = p.Checkout(o.Root)
	}
	return err
}

// readLine finds the line in the working file. It is matched against, and never shown.
func (q *inquiry) readLine() error {
	if q.line == 0 {
		return nil
	}
	if q.checkout.Dir == "" {
		return errors.New("a line can be read only in a project, and this database is not a project's (leave the line out)")
	}
	content, err := q.checkout.ReadText(q.path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the project has no file %.200q (for one that was deleted, leave the line out)", q.path)
	}
	if err != nil {
		return err
	}
	lines := strings.Split(strings.TrimSuffix(content, "\n"), "\n")
	if q.line > len(lines) {
		return fmt.Errorf("%s ends at line %d", q.path, len(lines))
	}
	q.text = strings.TrimSpace(lines[q.line-1])
	q.near = strings.Join(lines[max(0, q.line-1-nearLines):min(len(lines), q.line+nearLines)], "\n")
	return nil
}

// readCommits asks Git itself, so nothing need have been imported. If Git fails, the rest is still told.
func (q *inquiry) readCommits() {
	q.pathThen = q.path
	dir := q.checkout.Dir
	if dir == "" || !git.HasCommits(dir) {
		return
	}
	var err error
	if q.line > 0 {
		q.commits, q.pathThen, err = git.LineLog(dir, q.path, q.line, maxCommits)
	} else {
		q.commits, err = git.FileLog(dir, "HEAD", q.path, maxCommits)
	}
	switch {
	case err != nil:
		q.remark = "Its commits could not be read: " + err.Error()
	case len(q.commits) == 0 && q.line > 0:
		q.remark = "The line is not committed."
	case len(q.commits) > 0 && q.commits[len(q.commits)-1].IsFirst && git.IsShallow(dir):
		q.commits = q.commits[:len(q.commits)-1] // Git credits it with all that came before.
		q.remark = "The clone is shallow, so earlier commits are unknown."
	}
	for i, c := range q.commits {
		q.commits[i].Message = redact.Clipped(c.Message, maxMessageBytes)
	}
}

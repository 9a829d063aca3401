package git

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Commit is one entry of the log.
type Commit struct {
	Hash string
	// Authored survives a rebase or an amend, and Committed does not.
	Authored, Committed time.Time
	IsFirst             bool // It has no parent here, as the oldest commit of a shallow clone has not.
	Message             string
	Files               []string // Only from Read.
}

// Subject returns the message's first line.
func (c Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return strings.TrimSpace(subject)
}

// Body returns the message after its first line.
func (c Commit) Body() string {
	_, body, _ := strings.Cut(c.Message, "\n")
	return strings.TrimSpace(body)
}

// Hashes returns the commits that lead to the revisions and change something under dir, oldest first, without merges.
// It takes as long as the history is long, so only ctx bounds it.
func Hashes(ctx context.Context, dir string, revisions ...string) ([]string, error) {
	list := []string{"rev-list", "--no-merges", "--full-history", "--reverse", "--end-of-options"}
	out, err := run(ctx, dir, "", nil, slices.Concat(list, revisions, []string{"--", "."})...)
	return strings.Fields(out), err
}

// Read returns commits with the files that each changed under dir, relative to it.
func Read(ctx context.Context, dir string, hashes []string) ([]Commit, error) {
	diff := []string{"diff-tree", "--stdin", "--root", "--always", "-r", "--name-only", "--no-renames", "--relative"}
	out, err := run(ctx, dir, strings.Join(hashes, "\n")+"\n", nil, slices.Concat(diff, format)...)
	return parse(out), err
}

// FileLog returns the latest commits up to a revision that changed a file, through its renames, newest first.
func FileLog(dir, revision, path string, limit int) ([]Commit, error) {
	return log(dir, limit, "--follow", revision, "--", path)
}

func log(dir string, limit int, args ...string) ([]Commit, error) {
	quiet := []string{"log", "--no-patch", "--no-ext-diff", "--no-textconv", "--no-notes", fmt.Sprint("--max-count=", limit)}
	out, err := Run(dir, "", slices.Concat(quiet, format, args)...)
	return parse(out), err
}

// format opens each commit with a field that starts with a slash, as no file's name does. Fields end in NUL, which no message holds.
var format = []string{"-z", "--encoding=UTF-8", "--format=/%H %at %ct %P%x00%B"}

func parse(out string) (commits []Commit) {
	fields := strings.Split(out, "\x00")
	for i := 0; i < len(fields); i++ {
		field := strings.TrimPrefix(fields[i], "\n")
		header, isHeader := strings.CutPrefix(field, "/")
		words := strings.Fields(header)
		switch {
		case isHeader && len(words) >= 3 && i+1 < len(fields):
			i++
			commits = append(commits, Commit{
				Hash: words[0], Authored: instant(words[1]), Committed: instant(words[2]),
				IsFirst: len(words) == 3, Message: strings.TrimSpace(fields[i]),
			})
		case field != "" && len(commits) > 0:
			last := &commits[len(commits)-1]
			last.Files = append(last.Files, field)
		}
	}
	return commits
}

func instant(seconds string) time.Time {
	n, _ := strconv.ParseInt(seconds, 10, 64) // Git prints a number.
	return time.Unix(n, 0).UTC()
}

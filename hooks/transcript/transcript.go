// Package transcript reads the session logs that assistants keep, as the events
// that their hooks would have reported. It streams: memory does not grow with
// the size of a file.
//
// Start at [Read], at [Discover] for where the logs are, and at [ReadTail] for a
// session that is still running. Each assistant's format is in the file named after it.
package transcript

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ecc/hooks/activity"
)

// ErrUnrecognised is returned for a file that is in none of the known formats.
var ErrUnrecognised = errors.New("not a transcript of Claude Code, Codex, Gemini CLI, Copilot CLI, OpenCode, Kilo, Cursor or Antigravity")

// Entry is an event and where its session ran.
type Entry struct {
	activity.Event
	Home string // The checkout or else the folder that the session started in; empty if the transcript does not say.
	// Inexact is set if the event cannot be matched with a hook's account of it, which says more.
	Inexact bool
}

// Source is a transcript to read.
type Source struct {
	Path string
	// Wanted picks sessions by their folder where a file holds those of many
	// projects, as OpenCode's database does. Nil wants them all.
	Wanted func(dir string) bool
	// Roots are the project's checkouts, now or formerly. A session that started below one has that as its Home.
	Roots []string
	// Progress, if set, is told the size of each piece of the file as it is read.
	Progress io.Writer
}

// Summary is what was learned about a transcript as a whole.
type Summary struct {
	Assistant    string
	BadLines     int // Lines, or records, that were not valid JSON or were too long.
	FirstBadLine int
}

// Read passes a transcript's events to emit, in order, and stops at emit's first error.
func Read(ctx context.Context, source Source, emit func(Entry) error) (Summary, error) {
	file, err := os.Open(source.Path)
	if err != nil {
		return Summary{}, err
	}
	defer file.Close()
	out := &output{emit: emit, path: source.Path, roots: source.Roots}
	if err := read(ctx, source, file, out); err != nil {
		return out.Summary, err
	}
	if out.Assistant == "" {
		return out.Summary, ErrUnrecognised
	}
	return out.Summary, out.err
}

func read(ctx context.Context, source Source, file *os.File, out *output) error {
	const sqliteMagic = "SQLite format 3\x00"
	magic := make([]byte, len(sqliteMagic))
	if _, err := file.ReadAt(magic, 0); err == nil && bytes.Equal(magic, []byte(sqliteMagic)) {
		return readOpenCodeDatabase(ctx, source, out)
	}
	var raw io.Reader = file
	if source.Progress != nil {
		raw = io.TeeReader(file, source.Progress)
	}
	if isCompressed(source.Path) {
		lines, err := decompressed(raw)
		if err != nil {
			return err
		}
		defer lines.Close()
		return readLines(decoded(lines), out)
	}
	header := documentHeader(decoded(file))
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	switch {
	case header.Get("messages").Exists():
		readDocument(decoded(raw), header, source.Path, out)
		return nil
	case header.Get("projectID").Exists() && header.Get("id").Exists():
		return readOpenCodeFolders(source.Path, header, out)
	}
	return readLines(decoded(raw), out)
}

func decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// output completes events with what the transcript has said so far.
type output struct {
	Summary
	emit func(Entry) error
	err  error

	path     string // Of the file.
	roots    []string
	session  string
	dir      string
	time     time.Time
	subagent bool
	copied   bool // The records are a fork's copy of that session, without their true times.
	inexact  bool
	bare     bool // Events are for a hook, which adds the files that commands name.
	branch   string
	mode     string
}

// on notes the branch that the transcript names. Hosts write HEAD when there is none.
func (o *output) on(branch string) {
	o.branch = branch
	if branch == "HEAD" {
		o.branch = ""
	}
}

// at moves the clock, unless the record has no time of its own.
func (o *output) at(t time.Time) {
	if !t.IsZero() {
		o.time = t
	}
}

func (o *output) add(events ...activity.Event) {
	if o.subagent {
		events = activity.Delegated(events)
	}
	for _, e := range events {
		if o.err != nil {
			return
		}
		if o.copied && (e.Key == "" || e.Kind == activity.Rewind) {
			continue // Its time would tell it from the original, or place it.
		}
		e = o.named(e)
		e.Session, e.Assistant, e.Time = o.session, o.Assistant, o.time
		e.Branch = o.branch
		e.Mode = o.mode
		home := o.home()
		parts := []activity.Event{e}
		if !o.bare {
			parts = append(activity.ShellFiles(e, home), e)
		}
		for _, part := range parts {
			if o.err == nil {
				o.err = o.emit(Entry{Event: part, Home: home, Inexact: o.inexact})
			}
		}
	}
}

// home is the innermost root that the session started in, or else its own folder.
func (o *output) home() (home string) {
	for _, root := range o.roots {
		if len(root) > len(home) && isBelow(o.dir, root) {
			home = root
		}
	}
	return cmp.Or(home, o.dir)
}

// named gives an event that has no id the key of its time.
func (o *output) named(e activity.Event) activity.Event {
	if e.Key != "" {
		return e
	}
	return e.Named(o.time.Format(time.RFC3339Nano))
}

func (o *output) bad(line int) {
	if o.BadLines++; o.BadLines == 1 {
		o.FirstBadLine = line
	}
}

func compaction(id string) activity.Event { return activity.Event{Kind: activity.Compact}.Named(id) }

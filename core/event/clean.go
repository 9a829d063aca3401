package event

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"ecc/core/event/markup"
	"ecc/core/event/redact"
	"ecc/core/event/withhold"
	"ecc/core/store"
	"ecc/internal/project"
)

// Longer text keeps its start and its end, where commands put their verdicts.
const (
	maxTextBytes   = 32 << 10
	maxOutputBytes = 8 << 10
)

// Withheld stands for the content of an ignored file, and for output that may hold some.
const Withheld = withhold.Mark

// A place is where events happened, with the rules that hold there.
type place struct {
	worktree string
	// root is the checkout's folder, or "" without a project.
	root string
	// branch returns the one that is checked out now.
	branch func() string
	// dirs are the spellings of the checkout's folder, which stored text leaves out.
	dirs   []string
	ignore project.Ignore
}

// locate accepts a root that is no checkout of the project, such as the folder
// of an imported session, and then uses it only to shorten paths.
func locate(p *project.Project, root string) (place, error) {
	at := place{branch: func() string { return "" }}
	var checkouts []project.Checkout
	if p != nil {
		checkouts = append(checkouts, p.Main())
		if checkout, err := p.Checkout(root); err == nil {
			at.worktree = checkout.Worktree
			at.branch = sync.OnceValue(checkout.Branch)
			if checkout.Worktree != "" {
				checkouts = append(checkouts, checkout)
			}
			// Through a symbolic link the same folder has another name.
			if resolved, _ := filepath.EvalSymlinks(root); resolved != checkout.Dir {
				root = ""
			}
		}
	}
	if root != "" {
		at.dirs = append(at.dirs, filepath.Clean(root))
	}
	for _, checkout := range slices.Backward(checkouts) {
		at.dirs = append(at.dirs, checkout.Dir)
	}
	if len(checkouts) > 0 {
		at.root = checkouts[len(checkouts)-1].Dir
	}
	var err error
	at.ignore, err = project.LoadIgnore(checkouts...)
	return at, err
}

// clean returns the event as it may be stored, or false if a rule drops it: its
// path is ignored, or nothing is left of what it said.
func (at place) clean(in Input, now store.Time) (Event, bool) {
	e := Event{
		ID: store.NewID("e"), Kind: in.Kind, Worktree: cmp.Or(Worktree(in.User), at.worktree), Time: cmp.Or(in.Time, now), Exit: in.Exit, Status: in.Status,
		Session: redact.Text(in.Session), Assistant: redact.Text(in.Assistant), Key: redact.Text(in.Key), Item: redact.Text(in.Item),
		Path: redact.Text(at.relative(in.Path)), Branch: redact.Text(in.Branch), Dir: redact.Text(at.folder(in.Dir)), Mode: in.Mode,
	}
	if in.Branch == "" && in.Time == 0 {
		e.Branch = redact.Text(at.branch())
	}
	if in.Key != "" {
		e.ID = store.DerivedID("e", in.Session, in.Key)
	}
	if at.ignore.Matches(e.Path) {
		return e, false
	}
	e.Text = markup.Strip(in.Text)
	e.Output = markup.Strip(in.Output)
	if e.Kind == Commit {
		e.Output = at.changedFiles(e.Output)
	}
	e = at.redacted(e, maxTextBytes, maxOutputBytes)
	emptied := in.Text+in.Output != "" && redact.IsBlank(e.Text+e.Output+e.Path+e.Item)
	return e, !emptied || e.IsMoment()
}

// redacted returns e with its text and output clipped, and without secrets or the content of ignored files.
func (at place) redacted(e Event, textLimit, outputLimit int) Event {
	isCall := e.Kind == Command || e.Kind == Tool
	if isCall {
		// This comes before the clipping, which may take the line that names the file.
		e.Text = at.ignored().WithoutDiffs(e.Text, e.Dir)
		e.Output = at.ignored().WithoutLines(e.Output, e.Text, e.Dir)
	}
	e.Text = at.shorten(redact.Clipped(e.Text, textLimit))
	e.Output = at.shorten(redact.Clipped(e.Output, outputLimit))
	if !isCall {
		return e
	}
	e.Output = redact.Printed(e.Text, e.Output)
	if e.Output != "" && at.ignored().AreReached(e.Text, e.Dir) {
		e.Output = Withheld
	}
	if e.Kind == Command {
		e.Text = at.ignored().WithoutWritten(e.Text, e.Dir)
	}
	return e
}

func (at place) ignored() withhold.Files {
	return withhold.Files{Ignore: at.ignore, Root: at.root, Relative: at.relative}
}

func (at place) relative(path string) string {
	for _, dir := range at.dirs {
		path = project.Checkout{Dir: dir}.Relative(path)
	}
	return at.shorten(project.Checkout{}.Relative(path))
}

// folder is relative for a folder, which is "" for the checkout itself.
func (at place) folder(dir string) string {
	if dir == "" || slices.Contains(at.dirs, filepath.Clean(dir)) {
		return ""
	}
	if dir = at.relative(dir); dir == "." {
		return ""
	}
	return dir
}

// shorten makes the paths in s relative to the checkout, or else to the home folder.
func (at place) shorten(s string) string {
	for _, dir := range at.dirs {
		s = replaceFolder(s, dir, "")
	}
	home, _ := os.UserHomeDir()
	return replaceFolder(s, home, "~/")
}

// replaceFolder replaces dir and its separator where a path starts with them, and not inside a longer path or a URL.
func replaceFolder(s, dir, with string) string {
	prefix := dir + string(filepath.Separator)
	if len(dir) <= 1 || !strings.Contains(s, prefix) {
		return s
	}
	parts := strings.Split(s, prefix)
	var out strings.Builder
	for _, part := range parts[:len(parts)-1] {
		out.WriteString(part)
		if part == "" && out.Len() == 0 || part != strings.TrimRightFunc(part, endsPath) {
			out.WriteString(with)
		} else {
			out.WriteString(prefix)
		}
	}
	return out.String() + parts[len(parts)-1]
}

func endsPath(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\"'`=<>|&;:,()[]{}", r)
}

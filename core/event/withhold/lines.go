package withhold

import (
	"slices"
	"strings"

	"ecc/internal/text"
)

// A filter passes over the lines of one text.
type filter struct {
	Files
	dirs []string
	// known remembers each path, since a search prints the same one many times.
	known map[string]bool
	// isSearch allows for grep's own ways of naming a file: above its lines, or with "-" before a line of context.
	isSearch   bool
	isWordDiff bool
}

// WithoutLines returns a command's output without what it says is from an ignored file:
// the lines of a search, the hunks of a diff, and what head and tail print under the file's name.
func (f Files) WithoutLines(output, command, dir string) string {
	if output == "" {
		return ""
	}
	words := wordsOf(command)
	lines := filter{Files: f, dirs: f.folders(words, dir), known: map[string]bool{}}
	lines.isSearch = runs(words, []string{"grep", "egrep", "rg", "ag", "ack", "Grep"})
	lines.isWordDiff = runs(words, []string{"--word-diff", "--color-words"})
	return lines.without(text.Printable(output), lines.section)
}

// WithoutDiffs returns a command without the hunks that a patch inside it has for ignored files.
func (f Files) WithoutDiffs(command, dir string) string {
	if !strings.Contains(command, "+++ ") && !strings.Contains(command, "*** ") {
		return command
	}
	lines := filter{Files: f, dirs: f.folders(wordsOf(command), dir), known: map[string]bool{}}
	return lines.without(command, lines.diff)
}

// A section is the lines after a heading, for as long as it reports true.
type section func(line string) bool

// without puts one mark in place of each run of withheld lines. judge returns the section
// that a line is the heading of, if any, and whether the line itself is withheld.
func (f filter) without(s string, judge func(line string) (section, bool)) string {
	var out strings.Builder
	var current section
	isMarked := false
	for line := range strings.Lines(s) {
		content := strings.TrimSuffix(line, "\n")
		isWithheld := current != nil && current(content)
		if !isWithheld {
			current, isWithheld = judge(content)
		}
		switch {
		case !isWithheld:
			out.WriteString(line)
		case !isMarked:
			out.WriteString(Mark + "\n")
		}
		isMarked = isWithheld
	}
	return out.String()
}

func (f filter) section(line string) (section, bool) {
	if hunks, _ := f.diff(line); hunks != nil {
		return hunks, false
	}
	if name, found := strings.CutPrefix(line, "==> "); found && f.isIgnored(strings.TrimSuffix(name, " <==")) {
		return func(line string) bool { return !strings.HasPrefix(line, "==> ") }, false
	}
	if f.isSearch && !strings.ContainsAny(line, " :") && f.isIgnored(line) {
		return isNumbered, false
	}
	return nil, f.isMatch(line)
}

// diff knows the headings of Git's diff, of diff -u and -r, and of apply_patch.
func (f filter) diff(line string) (section, bool) {
	for _, heading := range []string{"diff ", "--- ", "+++ ", "*** Add File: ", "*** Update File: "} {
		rest, found := strings.CutPrefix(line, heading)
		if found && f.namesInDiff(rest) {
			return f.hunks(), false
		}
	}
	return nil, false
}

func (f filter) namesInDiff(heading string) bool {
	whole, _, _ := strings.Cut(heading, "\t")
	return slices.ContainsFunc(append(strings.Fields(heading), whole), func(name string) bool {
		name = strings.Trim(name, `"`)
		// Git puts a folder of its own before a path, and gives it from the top of the checkout.
		_, inside, _ := strings.Cut(name, "/")
		return f.isIgnored(name) || f.Ignore.Matches(inside)
	})
}

// hunks returns the section for one file of a diff: its header, and then the lines with a sign before them.
// A word diff has no signs, and lasts to the next file or commit.
func (f filter) hunks() section {
	isHeader := true
	return func(line string) bool {
		isHeader = isHeader && startsWithAny(line, "index ", "new ", "old ", "deleted ", "similarity ", "rename ", "copy ", "--- ", "+++ ")
		switch {
		case isHeader:
			return true
		case startsWithAny(line, "diff ", "--- a/", "commit ", "*** "):
			return false
		}
		return f.isWordDiff || line == "" || strings.IndexAny(line, `+- @\<>0123456789`) == 0
	}
}

func startsWithAny(line string, starts ...string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(line, start) })
}

// isNumbered reports whether a line starts as a search prints those below a file's name: "12:" or "13-".
func isNumbered(line string) bool {
	rest := strings.TrimLeft(line, "0123456789")
	return line == "--" || rest != line && strings.IndexAny(rest, ":-") == 0
}

// isMatch reports whether a line starts with an ignored path, as in ".env:3:…", "HEAD:.env:…" and ".env-4-…".
func (f filter) isMatch(line string) bool {
	const maxParts = 8
	start, _, _ := strings.Cut(line[:min(len(line), maxPathBytes)], " ")
	first, rest, hasColon := strings.Cut(start, ":")
	if hasColon && f.isIgnored(first) {
		return true
	}
	if !f.isSearch {
		return false
	}
	if second, _, found := strings.Cut(rest, ":"); found && f.isIgnored(second) {
		return true
	}
	for end, parts := 0, 0; parts < maxParts; parts++ {
		dash := strings.IndexByte(start[end:], '-')
		if dash < 0 {
			break
		}
		if f.isIgnored(start[:end+dash]) {
			return true
		}
		end += dash + 1
	}
	return false
}

func (f filter) isIgnored(name string) bool {
	isIgnored, ok := f.known[name]
	if !ok {
		isIgnored = f.isNamed(name, f.dirs)
		f.known[name] = isIgnored
	}
	return isIgnored
}

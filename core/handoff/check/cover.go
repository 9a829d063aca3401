package check

import (
	"path"
	"slices"
	"strings"
)

// Remaining returns the suspects of an earlier failure that this report does not clear.
// When none is left the failure is resolved. A pass clears only what it ran: a narrower run that misses the
// failing tests, or one without -race after a failure with it, clears nothing.
func (r Report) Remaining(f *Failure) []Check {
	return slices.DeleteFunc(slices.Clone(f.Suspects), func(suspect Check) bool {
		// A filter such as grep may hide a failure, unless it is the very one that showed it.
		return slices.ContainsFunc(r.Passed, func(pass Check) bool { return pass.clears(suspect, f, r.Runners) }) ||
			slices.ContainsFunc(r.calm, func(s step) bool { return s.Covers(suspect) && (!s.sieved || r.command == f.Shown) })
	})
}

func (c Check) clears(suspect Check, f *Failure, runners []string) bool {
	if c.Covers(suspect) {
		return true
	}
	if !subset(suspect.Modes, c.Modes) || !sameDir(c.Dir, suspect.Dir) || suspect.Role == Program {
		return false
	}
	switch {
	case c.Task: // "make test" showed the summary of the tool that had failed
		return c.whole() && c.Role == suspect.Role && !suspect.Task && slices.Contains(runners, suspect.Tool) && !strings.ContainsAny(c.Tool, ":-")
	case c.Tool == suspect.Tool, suspect.Task && c.Tool == f.Runner:
		return c.whole() || c.reaches(f)
	}
	// Tests that pass have compiled.
	return builtBy[suspect.Tool] == c.Tool && len(c.Filters) == 0 && c.spans(suspect.Targets)
}

// Covers reports whether c runs everything that the other check does.
func (c Check) Covers(other Check) bool {
	if !sameDir(c.Dir, other.Dir) || !subset(other.Modes, c.Modes) || !subset(c.Filters, other.Filters) {
		return false
	}
	if c.Role == Program {
		return c.Tool == other.Tool
	}
	subtask := c.Role == Lint && strings.HasPrefix(other.Tool, c.Tool+":")
	return (c.Tool == other.Tool || subtask) && c.spans(other.Targets)
}

func (c Check) whole() bool { return len(c.Targets) == 0 && len(c.Filters) == 0 }

func (c Check) spans(targets []string) bool {
	return len(c.Targets) == 0 || len(targets) > 0 && !slices.ContainsFunc(targets, func(target string) bool {
		return !slices.ContainsFunc(c.Targets, func(own string) bool { return holds(own, target) })
	})
}

// reaches reports whether a narrower run still took in all that had failed.
func (c Check) reaches(f *Failure) bool {
	if f.More > 0 {
		return false
	}
	inPlace := len(c.Targets) == 0 || !slices.ContainsFunc(f.Places, func(place string) bool {
		return !slices.ContainsFunc(c.Targets, func(own string) bool {
			own, _, _ = strings.Cut(strings.TrimSuffix(own, "/..."), "::")
			return holds(own, place) || strings.HasSuffix(place, "/"+own)
		})
	})
	selected := strings.Join(append(slices.Clone(c.Filters), c.Targets...), " ")
	if len(c.Filters) == 0 && !strings.Contains(selected, "::") && len(f.Places) > 0 {
		return inPlace
	}
	return inPlace && !slices.ContainsFunc(c.Filters, excludes) && !slices.ContainsFunc(f.Causes, func(cause Cause) bool {
		return !slices.Contains(strings.FieldsFunc(selected, separatesNames), cause.Test)
	})
}

func separatesNames(r rune) bool { return strings.ContainsRune(" =|^$():", r) }

func excludes(filter string) bool {
	name, value, _ := strings.Cut(filter, "=")
	return excluding.Is(name) || strings.Contains(value, "not ")
}

// holds reports whether running one target runs the other. In Go only "dir/..." takes in subfolders.
func holds(outer, inner string) bool {
	if dir, ok := strings.CutSuffix(outer, "/..."); ok {
		return inner == dir || strings.HasPrefix(inner, dir+"/")
	}
	return inner == outer || strings.HasPrefix(inner, outer+"::") || strings.HasPrefix(inner, outer+"/") && path.Ext(inner) != "" && !strings.HasSuffix(inner, "...")
}

// sameDir takes a missing folder to match an absolute one, which is how assistants spell the project's root.
func sameDir(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || path.IsAbs(b) && (a == "" || strings.HasSuffix(b, "/"+a))
}

func subset(a, b []string) bool {
	return !slices.ContainsFunc(a, func(s string) bool { return !slices.Contains(b, s) })
}

package check

import (
	"path"
	"slices"
	"strings"
)

// Remaining returns the suspects of an earlier failure that this report does not clear.
// When none is left the failure is resolved. A pass clears only what it ran: a narrower run that misses the
// failing tests, one in another workspace, or one without -race after a failure with it, clears nothing.
func (r Report) Remaining(f *Failure) []Check {
	return keep(f.Suspects, func(suspect Check) bool { return !r.clears(suspect, f) })
}

func (r Report) clears(suspect Check, f *Failure) bool {
	passed := func(c Check) bool { return c.clears(suspect, f, r.Runners) }
	// A filter such as grep may hide a failure, unless it lets that one through.
	calm := func(s step) bool { return passed(s.Check) && (r.command == f.Shown || s.lets(f.Proof)) }
	// Go names each package that passes. Other runners stop at the first that does not.
	partial := func(s step) bool { return passed(s.Check) && len(r.packages) == 0 }
	return slices.ContainsFunc(r.Passed, passed) || slices.ContainsFunc(r.calm, calm) ||
		slices.ContainsFunc(r.partial, partial) || r.namesAsPassed(suspect, f)
}

// namesAsPassed reports whether the output has a line of success for each Go package that had failed. That holds
// through any task or grep, from a folder above or below, and although another package fails.
func (r Report) namesAsPassed(suspect Check, f *Failure) bool {
	isNamed := func(place string) bool { return r.packages[place] }
	if suspect.Role != Test || len(f.Places) == 0 || len(f.Places) >= maxPlaces || !all(f.Places, isNamed) {
		return false
	}
	return slices.ContainsFunc(r.checks, func(s step) bool {
		isNear := s.sharesDir(suspect) || isInside(s.Dir, suspect.Dir) || isInside(suspect.Dir, s.Dir)
		isAlike := s.Role == Test && s.Wrapper == suspect.Wrapper && subset(suspect.Modes, s.Modes)
		ranPackages := slices.Contains(s.Targets, ".") || all(f.Places, s.runs)
		ranTests := subset(s.Filters, suspect.Filters) || s.selects(f)
		return isNear && isAlike && ranPackages && ranTests
	})
}

func (c Check) clears(suspect Check, f *Failure, runners []string) bool {
	if c.Covers(suspect) {
		return true
	}
	if len(f.Workspaces) > 0 && !c.takesIn(suspect) { // it is enough to run those that failed
		suspect.Workspaces = f.Workspaces
	}
	if !subset(suspect.Modes, c.Modes) || !c.takesIn(suspect) || suspect.Role == Program {
		return false
	}
	switch {
	case c.Tool == suspect.Tool, suspect.Task && c.Tool == f.Runner:
		return c.isWhole() || c.Covers(suspect) || c.reaches(f)
	case c.includes(suspect, f):
		if suspect.Role != Test { // tests that pass have compiled, however few of them ran
			c.Filters = nil
		}
		return len(c.Filters) == 0 && c.spans(suspect.Targets) || c.reaches(f)
	}
	// "make test" showed the summary of the tool that had failed. "test:unit" may be only a part of its tests.
	isPart := c.Role == Test && strings.ContainsAny(c.Tool, ":-")
	ranTool := c.Task && c.Role == suspect.Role && !suspect.Task && slices.Contains(runners, suspect.Tool)
	return ranTool && (c.isWhole() && !isPart || !c.isWhole() && c.reaches(f))
}

// includes reports whether c cannot pass while the suspect fails as it did.
func (c Check) includes(suspect Check, f *Failure) bool {
	switch {
	case suspect.Tool == "go vet" && c.Tool == "go test": // vet marks so what does not compile
		return slices.ContainsFunc(f.Causes, func(cause Cause) bool { return strings.HasPrefix(cause.Text, "vet: ") })
	case suspect.Tool == "go test" && c.Tool == "go vet": // no test ran, since they did not compile
		return f.More == 0 && all(f.Causes, func(cause Cause) bool { return cause.Test == "" && strings.Contains(cause.Text, ".go:") })
	}
	return includedIn[suspect.Tool].Is(c.Tool)
}

// Covers reports whether c runs everything that the other check does.
func (c Check) Covers(other Check) bool {
	if !c.takesIn(other) || !subset(other.Modes, c.Modes) || !subset(c.Filters, other.Filters) {
		return false
	}
	if c.Role == Program {
		return c.Tool == other.Tool
	}
	subtask := c.Role == Lint && strings.HasPrefix(other.Tool, c.Tool+":")
	return (c.Tool == other.Tool || subtask) && c.spans(other.Targets)
}

func (c Check) isWhole() bool { return len(c.Targets) == 0 && len(c.Filters) == 0 }

func (c Check) spans(targets []string) bool {
	return len(c.Targets) == 0 || len(targets) > 0 && all(targets, func(target string) bool {
		return slices.ContainsFunc(c.Targets, func(own string) bool { return c.holds(own, target) })
	})
}

// reaches reports whether a narrower run still took in all that had failed.
func (c Check) reaches(f *Failure) bool {
	if len(f.Places) >= maxPlaces || !all(f.Places, c.runs) {
		return false
	}
	picksTests := slices.ContainsFunc(c.Targets, func(target string) bool { return strings.Contains(target, ":") })
	if len(c.Filters) == 0 && !picksTests && len(f.Places) > 0 {
		return true
	}
	return c.selects(f)
}

// runs reports whether a package or file that a runner named is among the check's targets.
func (c Check) runs(place string) bool {
	return len(c.Targets) == 0 || slices.ContainsFunc(c.Targets, func(target string) bool {
		target, _, _ = strings.Cut(target, ":")
		dir, isTree := strings.CutSuffix(target, "/...")
		// Go names a package by its import path, and a compiler's finding by its file.
		isPackage := strings.HasSuffix(place, "/"+dir) || isTree && strings.Contains(place, "/"+dir+"/")
		isInPackage := path.Ext(place) == ".go" && path.Dir(place) == dir
		return c.holds(target, place) || strings.HasSuffix(target, "/"+place) || isPackage || isInPackage
	})
}

// selects reports whether the check's filters or targets choose every test that had failed.
func (c Check) selects(f *Failure) bool {
	isByName := func(filter string) bool {
		option, value, _ := strings.Cut(filter, "=")
		return option == "lib" || naming.Is(option) && !strings.Contains(value, "not ") && !strings.Contains(value, "!")
	}
	return f.More == 0 && all(c.Filters, isByName) && all(f.Causes, func(cause Cause) bool {
		isChosen := func(selector string) bool { return chooses(selector, cause) }
		return cause.Test != "" && (slices.ContainsFunc(c.Filters, isChosen) || slices.ContainsFunc(c.Targets, c.namesTest(cause)))
	})
}

// chooses reports whether a filter by name matches a test. Most runners take a pattern, and the rest a list.
func chooses(filter string, cause Cause) bool {
	_, value, _ := strings.Cut(filter, "=")
	if value == "" {
		return false
	}
	matched, _ := match(strings.NewReplacer(" or ", "|", ",", "|").Replace(strings.Trim(value, "*")), cause.Test)
	// Gradle prints a class without its package, and takes it with.
	class, _, _ := strings.Cut(cause.Test, ".")
	return matched || strings.Contains(cause.Test, value) || strings.HasSuffix(value, "."+cause.Test) || strings.HasSuffix(value, "."+class)
}

// namesTest tells the targets that stand for one test: Cargo's part of a name, pytest's node and RSpec's line.
func (c Check) namesTest(cause Cause) func(target string) bool {
	return func(target string) bool {
		isPart := strings.HasPrefix(c.Tool, "cargo ") && strings.Contains(cause.Test, target)
		return isPart || target == path.Clean(cause.Test) || strings.HasSuffix(target, "::"+cause.Test) || strings.HasPrefix(cause.Text, target+"::")
	}
}

// holds reports whether running one target runs the other. In Go only "dir/..." takes in subfolders.
func (c Check) holds(outer, inner string) bool {
	if dir, ok := strings.CutSuffix(outer, "/..."); ok {
		return inner == dir || strings.HasPrefix(inner, dir+"/")
	}
	isGo := strings.HasPrefix(c.Tool, "go")
	return inner == outer || strings.HasPrefix(inner, outer+":") || !isGo && strings.HasPrefix(inner, outer+"/")
}

// Package check reads a shell command and its result: which tests, builds or linters it ran, whether they passed,
// and what failed.
//
// The exit code decides. Where it is unknown, or hidden by a pipe or a later command, a runner's own summary does.
// The word "error" never does, and a failed grep or ls is no failure at all. Start with Judge.
package check

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

// A Check is one program's run, apart from how it was launched and how its output was trimmed.
type Check struct {
	Line    string   `json:"line"`              // how to run it again
	Tool    string   `json:"tool"`              // "go test", "pytest", "make lint"
	Role    Role     `json:"role"`              // what it does
	Dir     string   `json:"dir,omitempty"`     // where the command line changed to first
	Targets []string `json:"targets,omitempty"` // packages or files; none means all
	Filters []string `json:"filters,omitempty"` // options that leave tests out
	Modes   []string `json:"modes,omitempty"`   // options that change what can fail, such as -race
	Task    bool     `json:"task,omitempty"`    // a task runner's name for other commands
}

// Role says what a check does.
type Role string

// The roles. A Program is no check in the strict sense, but its failure is worth handing on too.
const (
	Test    Role = "test"
	Build   Role = "build"
	Lint    Role = "lint"
	Program Role = "program"
)

// A Report is what one command line showed.
type Report struct {
	Passed  []Check
	Runners []string // the tools whose own summary reports success, as under "make test"
	Failure *Failure
	// calm are the checks that ran to their end behind a pipe, with no summary that is known and no sign of trouble.
	calm    []step
	command string // the signature of the command line
}

// A Failure is one failed check, or a chain of them when nothing shows which link broke.
type Failure struct {
	Suspects []Check  `json:"suspects"`
	Runner   string   `json:"runner,omitempty"` // the tool whose output reported it
	Causes   []Cause  `json:"causes"`           // never empty
	More     int      `json:"more,omitempty"`   // further causes, not kept
	Places   []string `json:"places,omitempty"` // the packages or test files that failed
	Shown    string   `json:"shown,omitempty"`  // the signature of the command line that showed it
}

// A Cause is one failing test or diagnostic.
type Cause struct {
	Signature string `json:"signature"` // the same whatever the line numbers, times and addresses
	Text      string `json:"text"`
	Test      string `json:"test,omitempty"`
}

// A Run is one command line and its result.
type Run struct {
	Command string
	Dir     string // where it started, relative to the checkout; "" is the top, or unknown
	Exit    *int   // nil when it is unknown
	Output  string
}

// Judge reads one run.
func Judge(run Run) Report {
	exit := run.Exit
	steps := parse(run.Command, run.Dir)
	if !slices.ContainsFunc(steps, func(s step) bool { return s.known }) {
		return Report{}
	}
	if exit != nil && interrupted(*exit) {
		exit = nil
	}
	report := Report{command: sign(run.Command)}
	var doubtful []step
	for _, s := range steps {
		switch {
		case !s.known:
		case exit != nil && *exit == 0 && !s.masked:
			report.Passed = append(report.Passed, s.Check)
		case s.Role != Program || exit != nil && !s.masked && !notFound(*exit):
			doubtful = append(doubtful, s)
		}
	}
	if len(doubtful) == 0 && !slices.ContainsFunc(report.Passed, func(c Check) bool { return c.Task }) {
		return report
	}
	seen := scan(run.Output)
	report.Runners = seen.passed(!slices.ContainsFunc(doubtful, func(s step) bool { return !s.shows(seen.lines) }))
	if len(doubtful) > 0 {
		report.settle(doubtful, steps[len(steps)-1], exit, seen)
	}
	return report
}

// settle decides the steps that an exit code of 0 does not vouch for.
func (r *Report) settle(steps []step, last step, exit *int, seen sighting) {
	var suspects []Check
	failed := exit != nil && *exit != 0
	for _, s := range steps {
		vouched := slices.Contains(r.Runners, s.Tool) || s.Task && len(steps) == 1 && len(r.Runners) > 0 && !seen.failed
		quiet := s.silent && exit != nil && !failed && seen.lines == 0 && s.shows(0)
		certain := failed && !s.masked && len(steps) == 1 && last.known // a coverage gate fails after "12 passed"
		switch {
		case (vouched || quiet) && !certain:
			r.Passed = append(r.Passed, s.Check)
		case seen.failed && s.Role != Program, failed && !s.masked && (last.known || seen.lines > 0 && !s.silent):
			suspects = append(suspects, s.Check)
		case exit != nil && !failed && s.ended(seen.lines) && seen.isCalm():
			r.calm = append(r.calm, s)
		}
	}
	if i := slices.IndexFunc(suspects, func(c Check) bool { return c.Tool == seen.runner }); i >= 0 {
		suspects = suspects[i : i+1]
	} else if checks := slices.DeleteFunc(slices.Clone(suspects), func(c Check) bool { return c.Role == Program }); seen.failed && len(checks) > 0 {
		suspects = checks
	}
	if len(suspects) > 0 && !seen.isMistyped() {
		r.Failure = seen.failure(suspects)
		r.Failure.Shown = r.command
	}
}

// A shell reports a death by SIGINT, SIGKILL, SIGPIPE or SIGTERM so. It says nothing about the code under test.
func interrupted(exit int) bool {
	return exit < 0 || exit == 130 || exit == 137 || exit == 141 || exit == 143
}

func notFound(exit int) bool { return exit == 126 || exit == 127 }

// Command returns how to see the failure again.
func (f *Failure) Command() string {
	lines := make([]string, len(f.Suspects))
	for i, c := range f.Suspects {
		lines[i] = c.Line
	}
	return strings.Join(lines, " && ")
}

// Summary returns the first causes on one line.
func (f *Failure) Summary() string {
	const shown = 3
	var parts []string
	for _, cause := range f.Causes[:min(shown, len(f.Causes))] {
		parts = append(parts, cause.Text)
	}
	if rest := len(f.Causes) + f.More - len(parts); rest > 0 {
		parts = append(parts, "and "+strconv.Itoa(rest)+" more")
	}
	return strings.Join(parts, "; ")
}

func sign(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}

// Repeats reports whether f has no cause that the other lacks.
func (f *Failure) Repeats(other *Failure) bool {
	return !slices.ContainsFunc(f.Causes, func(a Cause) bool {
		return !slices.ContainsFunc(other.Causes, func(b Cause) bool { return a.Signature == b.Signature })
	})
}

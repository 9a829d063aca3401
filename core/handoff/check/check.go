// Package check reads a shell command and its result: which tests, builds or linters it ran, whether they passed,
// and what failed.
//
// The exit code decides. Where it is unknown, or hidden by a pipe or a later command, a runner's own summary does.
// The word "error" never does, and a failed grep or ls is no failure at all.
//
// Start with Judge. It splits the command line into steps (shell.go), looks through what only starts a command
// (launch.go, wrapper.go), names each check (identify.go, task.go), reads the output (output.go) and gives each step
// a verdict (verdict.go). Report.Remaining (cover.go) says whether a later run ends an earlier failure.
package check

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
)

// A Run is one command line and its result.
type Run struct {
	Command string
	Dir     string // where it started, relative to the checkout; "" is the top, or unknown
	Exit    *int   // nil when it is unknown
	Output  string
}

// A Check is one program's run, apart from how it was launched and how its output was trimmed.
type Check struct {
	Line       string   `json:"line"`                 // how to run it again, from the top of the checkout
	Tool       string   `json:"tool"`                 // "go test", "pytest", "make lint"
	Role       Role     `json:"role"`                 // what it does
	Wrapper    string   `json:"wrapper,omitempty"`    // the container or machine that it ran in
	Dir        string   `json:"dir,omitempty"`        // the folder that it ran in
	OrDir      string   `json:"or_dir,omitempty"`     // the folder instead, if capture shortened an absolute path after cd
	Workspaces []string `json:"workspaces,omitempty"` // the members of a monorepo that it was limited to
	Targets    []string `json:"targets,omitempty"`    // packages or files; none means all
	Filters    []string `json:"filters,omitempty"`    // options that leave tests out
	Modes      []string `json:"modes,omitempty"`      // options that change what can fail, such as -race
	Task       bool     `json:"task,omitempty"`       // a task runner's name for other commands
}

// Role says what a check does.
type Role string

// The roles. A Program is no check: it is any other command, or a check that could not start.
// Its failure says nothing certain about the code.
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

	calm     []step          // checks that ran to their end with no known summary and no sign of trouble
	partial  []step          // checks that reported some success, and may not have ended
	checks   []step          // those whose output is shown to its end, whatever their verdict
	packages map[string]bool // those that the output reports as passing
	command  string          // the signature of the command line
}

// Judge reads one run. Its time is linear in the length of the command and of the output.
func Judge(run Run) Report {
	line := parse(run.Command, run.Dir)
	if !slices.ContainsFunc(line.steps, func(s step) bool { return s.known }) {
		return Report{}
	}
	j := judgement{steps: line.steps, exit: run.Exit}
	if run.Exit != nil && interrupted(*run.Exit) {
		j.exit = nil
	}
	// The output of a program that succeeded has nothing to add.
	if !j.succeeded() || slices.ContainsFunc(line.steps, step.isCheck) {
		j.output = scan(run.Output, line.echoes)
	}
	report := j.report()
	report.command = sign(run.Command)
	if report.Failure != nil {
		report.Failure.Shown = report.command
	}
	return report
}

// interrupted reports whether an exit code is that of a time limit, or of death by SIGINT, SIGKILL, SIGPIPE or
// SIGTERM. It says nothing about the code under test.
func interrupted(exit int) bool {
	return exit < 0 || slices.Contains([]int{124, 130, 137, 141, 143}, exit)
}

func sign(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}

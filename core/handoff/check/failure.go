package check

import (
	"slices"
	"strconv"
	"strings"

	"ecc/internal/text"
)

const (
	maxCauses = 8   // kept of one failure; the rest are counted
	maxCause  = 200 // bytes
)

// A Failure is one failed check, or a chain of them when nothing shows which link broke.
type Failure struct {
	Suspects   []Check  `json:"suspects"`
	Runner     string   `json:"runner,omitempty"`     // the tool whose output reported it
	Causes     []Cause  `json:"causes"`               // never empty
	More       int      `json:"more,omitempty"`       // further causes, not kept
	Places     []string `json:"places,omitempty"`     // the packages or files that failed
	Workspaces []string `json:"workspaces,omitempty"` // the members of a monorepo that failed
	Shown      string   `json:"shown,omitempty"`      // the signature of the command line that showed it
	Proof      string   `json:"proof,omitempty"`      // a line that would be printed again if it still failed
}

// A Cause is one failing test or diagnostic.
type Cause struct {
	Signature string `json:"signature"` // the same whatever the line numbers, times and addresses
	Text      string `json:"text"`
	Test      string `json:"test,omitempty"` // as its runner's filter takes it
}

// Command returns how to see the failure again.
func (f *Failure) Command() string {
	var lines []string
	for i, c := range f.Suspects {
		line := c.Line
		if i > 0 && c.Dir == f.Suspects[i-1].Dir {
			line = strings.TrimPrefix(line, enter(c.Dir))
		}
		if i == 0 || c.Line != f.Suspects[i-1].Line {
			lines = append(lines, line)
		}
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

// Repeats reports whether f is the other failure seen again: it has no cause that the other lacks, and the two
// are not in different containers, folders or workspaces.
func (f *Failure) Repeats(other *Failure) bool {
	own, others := f.Suspects[0], other.Suspects[0]
	if !own.takesIn(others) && !others.takesIn(own) {
		return false
	}
	return all(f.Causes, func(a Cause) bool {
		return slices.ContainsFunc(other.Causes, func(b Cause) bool { return a.Signature == b.Signature })
	})
}

// failure describes what the output says went wrong with the suspects.
func (o *output) failure(suspects []Check) *Failure {
	f := &Failure{Suspects: suspects, Runner: o.runner, Causes: o.causes, Places: o.places, Workspaces: o.workspaces, Proof: o.proof}
	if len(f.Places) == 0 {
		f.Places = o.files
	}
	if len(f.Causes) > maxCauses {
		f.More = len(f.Causes) - maxCauses
		f.Causes = slices.Clone(f.Causes[:maxCauses])
	}
	if len(f.Causes) == 0 {
		line := o.gist()
		cause := Cause{Signature: sign(suspects[0].Tool + " " + normal(line)), Text: text.Clip(line, maxCause)}
		if o.count != "" { // passing tests log errors too, so the runner's count is all that is certain
			cause.Text = text.Clip(o.count, maxCause)
		}
		f.Causes = []Cause{cause}
	}
	return f
}

// gist picks the line that best describes a failure in a form that no marker knows. It decides nothing.
func (o *output) gist() string {
	if len(o.lines) == 0 {
		return "no output"
	}
	lines := o.lines[o.since:]
	if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "Traceback ") }) {
		lines = slices.Clone(lines)
		slices.Reverse(lines) // Python names the exception last
	}
	byDefault := o.lines[len(o.lines)-1]
	// A task runner names the task that failed, and has put the same label before what the task said.
	if label, rest, _ := strings.Cut(lines[len(lines)-1], "] "); strings.HasPrefix(label, "[") && strings.Contains(rest, "failed") {
		said := keep(lines[:len(lines)-1], func(line string) bool { return strings.HasPrefix(line, label+"] ") && !isEcho(unlabel(line)) })
		if len(said) > 0 {
			lines, byDefault = said, said[0]
		}
	}
	for _, clue := range []string{"panic:", "error:", "exception:", "fatal", "fail", "error", "cannot", "not found"} {
		for _, line := range lines {
			if strings.Contains(strings.ToLower(line), clue) && !isEcho(line) && !noTrouble().MatchString(line) {
				return line
			}
		}
	}
	return byDefault
}

// normal removes from a line what differs between two runs of one failure.
func normal(line string) string {
	line = strings.TrimPrefix(strings.TrimPrefix(line, "vet: "), "./")
	return strings.Join(strings.Fields(volatile().ReplaceAllString(line, " ")), " ")
}

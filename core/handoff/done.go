package handoff

import (
	"slices"

	"ecc/core/event"
	"ecc/core/handoff/check"
)

// A deed is a commit, a check that passed or a program that ran.
type deed struct {
	item
	Tool     string `json:"tool,omitempty"`     // of a check
	Program  string `json:"program,omitempty"`  // its command line
	Outdated bool   `json:"outdated,omitempty"` // a file was changed since
}

func (d deed) isRunOf(c check.Check) bool { return d.Tool == c.Tool || d.Program == c.Line }

func (d deed) describe() item {
	if d.Tool != "" && d.Outdated {
		d.Text += " (before later edits)"
	}
	return d.item
}

// passed records a run in place of the last one of the same tool.
func (s *state) passed(e event.Event, c check.Check) {
	d := deed{item: itemOf(e, "passed: "+c.Line), Tool: c.Tool}
	if c.Role == check.Program {
		d = deed{item: itemOf(e, "ran: "+c.Line), Program: c.Line}
	}
	s.Done = slices.DeleteFunc(s.Done, func(old deed) bool { return old.isRunOf(c) })
	s.finish(d)
}

// finish adds a deed. A run of small programs does not push out the commits and checks.
func (s *state) finish(d deed) {
	s.Done = append(slices.DeleteFunc(s.Done, func(old deed) bool { return old.Text == d.Text }), d)
	var programs []int
	for i, old := range s.Done {
		if old.Program != "" {
			programs = append(programs, i)
		}
	}
	if len(s.Done) > maxDone && len(programs) > maxDone/2 {
		s.Done = slices.Delete(s.Done, programs[0], programs[0]+1)
	}
	s.Done = tail(s.Done, maxDone)
}

package handoff

import (
	"slices"

	"ecc/core/event"
	"ecc/core/handoff/check"
)

// A success is a commit, a check that passed or a program that ran.
type success struct {
	Item
	Tool     string `json:"tool,omitempty"` // of a check
	Program  bool   `json:"program,omitempty"`
	Outdated bool   `json:"outdated,omitempty"` // a file was changed since
}

func (d success) isCommit() bool { return d.Tool == "" && !d.Program }

func (d success) isRunOf(c check.Check) bool {
	return d.Tool == c.Tool || d.Program && d.Text == c.Line
}

func (d success) describe() Item {
	switch {
	case d.isCommit():
		return d.saying("committed: " + d.Text)
	case d.Program:
		return d.saying("ran: " + d.Text)
	case d.Outdated:
		return d.saying("passed: " + d.Text + " (before later edits)")
	}
	return d.saying("passed: " + d.Text)
}

// passed records a run in place of the last one of the same tool.
func (s *state) passed(e event.Event, c check.Check) {
	d := success{Item: itemOf(e, c.Line), Program: c.Role == check.Program}
	if !d.Program {
		d.Tool = c.Tool
	}
	s.Done = slices.DeleteFunc(s.Done, func(old success) bool { return old.isRunOf(c) })
	s.finish(d)
}

// finish adds a success. A run of small programs does not push out the commits and checks.
func (s *state) finish(d success) {
	s.Done = append(slices.DeleteFunc(s.Done, func(old success) bool { return old.Text == d.Text }), d)
	var programs []int
	for i, old := range s.Done {
		if old.Program {
			programs = append(programs, i)
		}
	}
	if len(s.Done) > maxDone && len(programs) > maxDone/2 {
		s.Done = slices.Delete(s.Done, programs[0], programs[0]+1)
	}
	s.Done = tail(s.Done, maxDone)
}

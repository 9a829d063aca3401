package handoff

import (
	"slices"

	"ecc/core/english/prose"
	"ecc/core/event"
	"ecc/core/handoff/check"
)

const (
	maxSeen     = 16 // causes remembered of one error
	maxFixEdits = 6
	maxFixRuns  = 3
	// A one-off program is seldom run again in the same form, so its failure lapses after this many prompts.
	// A test, build or lint failure never does.
	programPatience = 8
	// After this many prompts of other work, nobody knows whether a check still fails or a to-do is still wanted.
	staleAfter = 3
)

func (s *state) command(e event.Event) {
	report := check.Judge(check.Run{Command: e.Text, Dir: e.Dir, Exit: e.Exit, Output: e.Output})
	for i := range s.Errors {
		f := &s.Errors[i]
		if f.Status == Resolved {
			continue
		}
		if remaining := report.Remaining(f.Failure); len(remaining) > 0 {
			f.Failure.Suspects = remaining
			f.ran(report.Passed)
			continue
		}
		f.ran(slices.DeleteFunc(slices.Clone(report.Passed), func(c check.Check) bool { return c.Covers(f.Failure.Suspects[0]) }))
		f.Status, f.Events, f.Origin = Resolved, cite(f.Events, e.ID), itemOf(e, "").Origin
		s.effects.resolved(*f, e)
	}
	for _, c := range report.Passed {
		s.passed(e, c)
	}
	if report.Failure != nil {
		s.fail(e, report.Failure)
	}
	if commit := check.Commit(e.Text, e.Output); commit != "" {
		s.finish(deed{item: itemOf(e, "committed: "+prose.Clip(commit, maxItem))})
		for i := range s.Errors {
			s.Errors[i].Commits++
		}
	}
}

// fail records a failure in place of those that the same check reported before.
func (s *state) fail(e event.Event, failure *check.Failure) {
	now := fault{item: itemOf(e, ""), Status: Open, Failure: failure}
	var kept []fault
	for _, old := range s.Errors {
		again := slices.ContainsFunc(failure.Causes, func(c check.Cause) bool { return slices.Contains(old.Seen, c.Signature) })
		covered := !slices.ContainsFunc(old.Failure.Suspects, func(c check.Check) bool {
			return !slices.ContainsFunc(failure.Suspects, func(own check.Check) bool { return own.Covers(c) })
		})
		switch {
		case old.Status == Resolved && again:
			now.Status, now.Events = Recurred, old.Events
		case old.Status != Resolved && (covered || failure.Repeats(old.Failure)):
			if !covered { // a narrower run tells nothing about the rest of the wider one
				now.Failure = old.Failure
			}
			if old.Status == Recurred {
				now.Status = Recurred
			}
			now.Events, now.Seen, now.Edits = old.Events, old.Seen, old.Edits
		default:
			kept = append(kept, old)
		}
	}
	for _, cause := range failure.Causes {
		if !slices.Contains(now.Seen, cause.Signature) {
			now.Seen = tail(append(now.Seen, cause.Signature), maxSeen)
		}
	}
	now.At, now.Prompt, now.Events = int64(e.Time), s.Prompts, cite(now.Events, e.ID)
	s.Done = slices.DeleteFunc(s.Done, func(d deed) bool { return slices.ContainsFunc(failure.Suspects, d.isRunOf) })
	s.effects.failed(failure, e)
	var gone fault
	var full bool
	if s.Errors, gone, full = evict(append(kept, now), maxErrors, fault.value); full && gone.Status != Resolved {
		s.Omitted++
	}
}

func (f fault) isProgram() bool { return f.Failure.Suspects[0].Role == check.Program }

func (f fault) value() int {
	switch {
	case f.Status == Resolved:
		return 0
	case f.isProgram():
		return 1
	}
	return 2
}

// isStale reports whether the work has moved on without running the check again. The error stays open.
func (s *state) isStale(f fault) bool { return f.Commits > 0 && s.Prompts-f.Prompt >= staleAfter }

func (f fault) describe() string { return "`" + f.Failure.Command() + "`: " + f.Failure.Summary() }

func (f *fault) edited(file item) {
	if !slices.ContainsFunc(tail(f.Edits, f.Fresh), func(old item) bool { return old.Text == file.Text }) {
		f.Fresh++
	}
	f.Edits = push(f.Edits, file, maxFixEdits)
}

// ran notes the programs, such as an install or a migration, that may turn out to be the fix.
func (f *fault) ran(passed []check.Check) {
	for _, c := range passed {
		if c.Role == check.Program && !slices.Contains(f.Ran, c.Line) {
			f.Ran = tail(append(f.Ran, c.Line), maxFixRuns)
		}
	}
}

func (s *state) lapse() {
	s.Errors = slices.DeleteFunc(s.Errors, func(f fault) bool {
		lapsed := f.isProgram() && s.Prompts-f.Prompt > programPatience
		if lapsed && f.Status != Resolved {
			s.Omitted++
		}
		return lapsed
	})
}

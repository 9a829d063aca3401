package handoff

import (
	"slices"
	"strings"

	"ecc/core/event"
	"ecc/core/handoff/check"
	"ecc/core/handoff/quote"
	"ecc/internal/text"
)

const (
	maxSeen     = 16 // causes remembered of one error
	maxFixEdits = 6
	maxFixRuns  = 3
)

// A failure is a command that failed, with what has happened to it since.
type failure struct {
	Item
	Status  string         `json:"status"`
	Failure *check.Failure `json:"failure"`
	At      int64          `json:"at"`   // when it last failed
	Turn    int            `json:"turn"` // and in which turn
	Events  []string       `json:"events"`
	Seen    []string       `json:"seen"`            // signatures of every cause since it last passed
	Edits   []Item         `json:"edits,omitempty"` // since it first failed
	Fresh   int            `json:"fresh,omitempty"` // how many of them came after it last failed
	Ran     []string       `json:"ran,omitempty"`   // commands since it last failed
	// Overtaken is set once it may have been fixed, or given up, without its check being seen to pass.
	Overtaken bool `json:"overtaken,omitempty"`
	// OthersPassed is set if another check has passed since.
	OthersPassed bool `json:"others_passed,omitempty"`
	// ToolPassed is set if its own tool has, after an edit. It is then too likely fixed to be worth telling.
	ToolPassed bool `json:"tool_passed,omitempty"`
}

func (s *state) command(e event.Event) {
	s.usedTool()
	s.Turn.echo(text.Clip(e.Text, maxItem))
	report := check.Judge(check.Run{Command: e.Text, Dir: e.Dir, Exit: e.Exit, Output: e.Output})
	for i := range s.Errors {
		f := &s.Errors[i]
		if f.Status == Resolved {
			continue
		}
		if remaining := report.Remaining(f.Failure); len(remaining) > 0 {
			f.Failure.Suspects = remaining
			f.ran(report.Passed)
			f.ToolPassed = f.ToolPassed || f.Fresh > 0 && slices.ContainsFunc(report.Passed, f.isOfTool)
			f.OthersPassed = f.OthersPassed || slices.ContainsFunc(report.Passed, func(c check.Check) bool { return c.Role != check.Program })
			continue
		}
		f.ran(slices.DeleteFunc(slices.Clone(report.Passed), func(c check.Check) bool { return c.Covers(f.Failure.Suspects[0]) }))
		f.Item = itemOf(e, "")
		f.Status = Resolved
		f.Events = cite(f.Events, e.ID)
		s.effects.resolved(*f, e)
	}
	for _, c := range report.Passed {
		s.passed(e, c)
		// A run that the judge cannot match with the failed one may still be the same check, mended.
		s.overtake(func(f failure) bool { return f.Fresh > 0 && c.Role == f.Failure.Suspects[0].Role })
	}
	if report.Failure != nil {
		s.fail(e, report.Failure)
	}
	if commit := check.Commit(e.Text, e.Output); commit != "" {
		s.finish(success{Item: itemOf(e, text.Clip(commit, maxItem))})
		s.Uncommitted = 0
		s.Turn.Committed = true
		s.overtake(func(f failure) bool { return f.Fresh > 0 || f.OthersPassed })
	}
}

// fail records a failure in place of those that the same check reported before.
func (s *state) fail(e event.Event, failed *check.Failure) {
	now := failure{Item: itemOf(e, ""), Status: Open, Failure: failed}
	var kept []failure
	for _, old := range s.Errors {
		again := slices.ContainsFunc(failed.Causes, func(c check.Cause) bool { return slices.Contains(old.Seen, c.Signature) })
		covered := !slices.ContainsFunc(old.Failure.Suspects, func(c check.Check) bool {
			return !slices.ContainsFunc(failed.Suspects, func(own check.Check) bool { return own.Covers(c) })
		})
		switch {
		case old.Status == Resolved && again:
			now.Status, now.Events = Recurred, old.Events
		case old.Status != Resolved && (covered || failed.Repeats(old.Failure)):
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
	for _, cause := range failed.Causes {
		if !slices.Contains(now.Seen, cause.Signature) {
			now.Seen = tail(append(now.Seen, cause.Signature), maxSeen)
		}
	}
	now.At = int64(e.Time)
	now.Turn = s.Turn.Number
	now.Events = cite(now.Events, e.ID)
	s.Done = slices.DeleteFunc(s.Done, func(d success) bool { return slices.ContainsFunc(failed.Suspects, d.isRunOf) })
	s.effects.failed(failed, e)
	kept, gone, full := evict(append(kept, now), maxErrors, failure.value)
	s.Errors = kept
	if full && gone.stillFails() {
		s.Omitted++
	}
}

func (f failure) isProgram() bool { return f.Failure.Suspects[0].Role == check.Program }

func (f failure) isOfTool(c check.Check) bool { return c.Tool == f.Failure.Suspects[0].Tool }

func (f failure) value() int {
	switch {
	case f.Status == Resolved:
		return 0
	case f.isProgram():
		return 1
	}
	return 2
}

// stillFails reports whether it is a real check that nothing has overtaken.
func (f failure) stillFails() bool { return f.Status != Resolved && !f.Overtaken && !f.isProgram() }

func (s *state) overtake(which func(failure) bool) {
	for i, f := range s.Errors {
		if f.stillFails() && which(f) {
			s.Errors[i].Overtaken = true
		}
	}
}

// isNamedIn reports whether a prompt names what failed, and so is about the failure and not past it.
func (f failure) isNamedIn(prompt string) bool {
	name, _, _ := strings.Cut(f.Failure.Summary(), ": ")
	words := quote.Words(name, subjectLetters)
	return len(words) > 0 && quote.Shared(words, quote.Words(prompt, subjectLetters)) == len(words)
}

// remarks says what a reader should know of a check that still fails.
func (f failure) remarks() string {
	remarks := ""
	if f.Status == Recurred {
		remarks = " (recurred after passing)"
	}
	if f.Fresh > 0 {
		remarks += " (not run again since the edit of " + text.Clip(strings.Join(texts(tail(f.Edits, f.Fresh)), ", "), maxTopic) + ")"
	}
	return remarks
}

func (f failure) describe() string { return "`" + f.Failure.Command() + "`: " + f.Failure.Summary() }

func (f *failure) edited(file Item) {
	if !slices.ContainsFunc(tail(f.Edits, f.Fresh), func(old Item) bool { return old.Text == file.Text }) {
		f.Fresh++
	}
	f.Edits = push(f.Edits, file, maxFixEdits)
}

// ran notes the programs, such as an install or a migration, that may turn out to be the fix.
func (f *failure) ran(passed []check.Check) {
	for _, c := range passed {
		if c.Role == check.Program && !slices.Contains(f.Ran, c.Line) {
			f.Ran = tail(append(f.Ran, c.Line), maxFixRuns)
		}
	}
}

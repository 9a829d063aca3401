package check

import (
	"slices"
	"strings"
)

// A judgement weighs the exit code and the output of one command line.
type judgement struct {
	steps  []step
	exit   *int
	output output
}

func (j *judgement) succeeded() bool { return j.exit != nil && *j.exit == 0 }

func (j *judgement) failed() bool { return j.exit != nil && *j.exit != 0 }

func (j *judgement) report() Report {
	r := Report{packages: j.output.packages}
	r.checks = keep(j.steps, func(s step) bool { return s.isCheck() && !s.isCut(j.output.length) })
	var doubtful []step
	for _, s := range j.steps {
		switch {
		case !s.known:
		case j.exitedZero(s):
			r.Passed = append(r.Passed, s.Check)
		case s.isCheck(), j.failed() && s.masks == 0 && !j.notFound():
			doubtful = append(doubtful, s)
		}
	}
	r.Runners = j.output.passed(all(doubtful, j.showsAll))
	suspects := j.suspects(doubtful)
	for i, s := range doubtful {
		switch {
		case slices.Contains(suspects, i), !s.isCheck():
		case j.isVouched(doubtful, i), j.isQuiet(s):
			r.Passed = append(r.Passed, s.Check)
		case j.isCalm(s):
			r.calm = append(r.calm, s)
		case j.exit == nil && j.showsAll(s) && !j.output.failed() && len(j.output.successes) > 0:
			r.partial = append(r.partial, s)
		}
	}
	if len(suspects) > 0 && !j.output.isMistyped() {
		r.Failure = j.failure(doubtful, suspects)
	}
	return r
}

func (j *judgement) failure(steps []step, suspects []int) *Failure {
	couldNotStart := len(j.output.causes) == 0 && (j.notFound() || j.output.couldNotStart())
	checks := make([]Check, len(suspects))
	for i, suspect := range suspects {
		checks[i] = steps[suspect].Check
		if couldNotStart {
			checks[i].Role = Program
		}
		if j.output.runner == "" && len(j.output.causes) == 0 { // it checked nothing, so its configuration may be the mistake
			checks[i].Modes = keep(checks[i].Modes, func(mode string) bool { return !strings.HasPrefix(mode, "config=") })
		}
	}
	return j.output.failure(checks)
}

func (j *judgement) notFound() bool { return j.exit != nil && (*j.exit == 126 || *j.exit == 127) }

// exitedZero reports whether the step's own exit code is known to be 0.
func (j *judgement) exitedZero(s step) bool {
	if s.proxied && j.output.failed() { // a proxy may not hand the code on
		return false
	}
	return j.succeeded() && s.masks == 0 || s.witness != "" && j.output.echoed[s.witness]
}

// suspects returns the indexes of the steps that failed, or may have.
func (j *judgement) suspects(steps []step) []int {
	var named []int
	for _, v := range j.output.failures {
		named = append(named, v.owners(steps)...)
	}
	if len(named) > 0 {
		slices.Sort(named)
		return j.inPlace(steps, slices.Compact(named))
	}
	var checks, others []int
	for i, s := range steps {
		switch {
		case !j.mayHaveFailed(steps, i):
		case s.isCheck():
			checks = append(checks, i)
		default:
			others = append(others, i)
		}
	}
	if len(checks) > 0 && (j.output.failed() || len(others) == 0) {
		return checks
	}
	// With a program among them, the chain is no certain failure of a check. The program leads, which says so.
	return append(others, checks...)
}

// mayHaveFailed weighs a failure that the output does not pin on any step.
func (j *judgement) mayHaveFailed(steps []step, i int) bool {
	s := steps[i]
	last := j.steps[len(j.steps)-1]
	ownsExit := j.failed() && s.masks == 0
	if j.isVouched(steps, i) { // and still a coverage gate may fail after "12 passed"
		return len(steps) == 1 && (ownsExit && last.known || s.Task && j.output.failed())
	}
	if j.output.failed() && s.isCheck() {
		return true
	}
	if len(j.output.lines) == 0 { // a grep that finds nothing fails in silence, and a check hardly ever
		return ownsExit && all(j.steps, func(other step) bool { return other.known || other.masks > 0 })
	}
	return ownsExit && (last.known || !s.silent)
}

// inPlace keeps the suspects that ran a package or file that failed, if that tells them apart.
func (j *judgement) inPlace(steps []step, suspects []int) []int {
	kept := keep(suspects, func(i int) bool {
		return steps[i].Tool != j.output.runner || slices.ContainsFunc(j.output.places, steps[i].runs)
	})
	if len(kept) == 0 || len(j.output.places) == 0 {
		return suspects
	}
	return kept
}

// isVouched reports whether a runner's summary of success is that of the step.
func (j *judgement) isVouched(steps []step, i int) bool {
	for v, times := range j.output.successes {
		ended := j.exit != nil && j.showsAll(steps[i])
		if v.partial && !ended || j.output.isBroken(v.runner) {
			continue
		}
		if owners := v.owners(steps); slices.Contains(owners, i) && times >= len(owners) {
			return true
		}
	}
	return false
}

// isQuiet reports whether a tool that is silent when it passes has printed nothing.
func (j *judgement) isQuiet(s step) bool {
	return s.silent && j.succeeded() && len(j.output.lines) == 0 && j.showsAll(s) && !s.unfinished
}

// isCalm reports whether the step ran to its end, and what is shown of it has no sign of trouble.
func (j *judgement) isCalm(s step) bool {
	// grep exits with 1 when it finds nothing, as after "go test | grep FAIL".
	foundNothing := j.failed() && *j.exit == 1 && len(s.sieves) > 0 && s.masks > 0 && len(j.output.lines) == 0
	const shortTail = 3 // lines; fewer may hold only the time that the run took
	glimpsed := s.tail > 0 && s.tail < shortTail && j.output.length >= s.tail
	ended := !s.unfinished && !s.isCut(j.output.length)
	return (j.succeeded() || foundNothing) && ended && !glimpsed && j.output.isCalm()
}

// showsAll reports whether the output would have shown a failure of the step.
func (j *judgement) showsAll(s step) bool {
	return len(s.sieves) == 0 && !s.isCut(j.output.length) && !j.output.withheld
}

// A verdict is a line of output that says that a runner or a task passed or failed.
type verdict struct {
	runner  string
	task    string
	partial bool // it speaks of one package, and another may have failed
}

// owners returns the indexes of the steps that the verdict is about: by name, or else by what they do.
func (v verdict) owners(steps []step) []int {
	role := roleOfTool(v.runner)
	for _, owns := range []func(step) bool{
		func(s step) bool { return v.task != "" && s.Task && strings.HasSuffix(s.Tool, " "+v.task) },
		func(s step) bool { return v.runner != "" && strings.HasPrefix(s.Tool+" ", v.runner+" ") },
		func(s step) bool { return s.Role == role && (s.Task || delegators.Is(s.Tool)) },
	} {
		var owners []int
		for i, s := range steps {
			if s.isCheck() && owns(s) {
				owners = append(owners, i)
			}
		}
		if len(owners) > 0 {
			return owners
		}
	}
	return nil
}

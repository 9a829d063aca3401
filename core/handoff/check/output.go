package check

import (
	"slices"
	"strings"

	"ecc/core/english/prose"
)

const (
	maxCauses = 8   // kept of one failure; the rest are counted
	maxCause  = 200 // bytes
	lookAhead = 6   // lines after a failing test's name that may say why
)

// A sighting is what the markers found in an output.
type sighting struct {
	text    []string // the lines that are not blank
	lines   int
	failed  bool
	runner  string // the first to report a failure
	causes  []Cause
	places  []string
	whole   []string // runners that reported success
	partial []string // runners that reported some success
	broken  []string // runners that reported a failure
}

func scan(output string) sighting {
	if strings.Contains(output, "\x1b") {
		output = colours().ReplaceAllString(output, "")
	}
	var s sighting
	for line := range strings.Lines(strings.TrimSpace(output)) {
		s.lines++
		if line = strings.TrimSpace(line); line != "" {
			s.text = append(s.text, line)
		}
	}
	for i, line := range s.text {
		if label, rest, ok := strings.Cut(line, "] "); ok && strings.HasPrefix(label, "[") && !strings.Contains(label, " ") {
			line = strings.TrimSpace(rest) // task runners put "[test] " before each line
		}
		for _, m := range markers() {
			if !strings.Contains(line, m.hint) {
				continue
			}
			if groups := m.pattern().FindStringSubmatch(line); groups != nil {
				s.note(m, groups, line, s.around(i))
				break
			}
		}
	}
	return s
}

// around returns the lines that may say why the test named on line i failed. They follow it, except in
// verbose Go output, where they lie between it and the test's start.
func (s *sighting) around(i int) []string {
	for start := i - 1; start >= 0 && strings.HasPrefix(s.text[i], "--- FAIL") && !strings.HasPrefix(s.text[start], "--- "); start-- {
		if strings.HasPrefix(s.text[start], "=== ") && start < i-1 {
			return s.text[max(start+1, i-lookAhead):i]
		}
	}
	return s.text[i+1 : min(i+1+lookAhead, len(s.text))]
}

func (s *sighting) note(m marker, groups []string, line string, following []string) {
	group := func(name string) string {
		if i := m.pattern().SubexpIndex(name); i > 0 {
			return groups[i]
		}
		return ""
	}
	test := group("test")
	switch m.meaning {
	case passes:
		s.whole = append(s.whole, m.runner)
		return
	case partPasses:
		s.partial = append(s.partial, m.runner)
		return
	case failsTest:
		if test == "Console" { // jest heads a test's logging as it does a failure
			return
		}
		s.add(Cause{Signature: sign(group("place") + " " + test), Test: test, Text: describe(test, line, following)})
	case diagnoses:
		s.add(Cause{Signature: sign(normal(line)), Text: line})
	case fails:
	}
	if s.failed = true; s.runner == "" {
		s.runner = m.runner
	}
	s.broken = append(s.broken, m.runner)
	if place := group("place"); place != "" && !slices.Contains(s.places, place) {
		s.places = append(s.places, place)
	}
}

func (s *sighting) add(cause Cause) {
	cause.Text = prose.Clip(cause.Text, maxCause)
	i := slices.IndexFunc(s.causes, func(c Cause) bool { return c.Signature == cause.Signature })
	if i < 0 {
		s.causes = append(s.causes, cause)
	} else if len(cause.Text) > len(s.causes[i].Text) {
		s.causes[i] = cause
	}
}

// describe names a failing test, with the lines after it that say why.
func describe(test, line string, following []string) string {
	if _, rest, ok := strings.Cut(line, " "); ok && strings.Contains(rest, "::") && !strings.HasSuffix(rest, "----") && !strings.HasSuffix(rest, "FAILED") {
		return rest // pytest says it all on one line
	}
	var why []string
	for _, next := range following {
		lower := strings.ToLower(next)
		if strings.HasPrefix(next, "FAIL") || strings.HasPrefix(next, "● ") || strings.HasPrefix(next, "test ") || strings.HasPrefix(next, "=== ") {
			break
		}
		const telling prose.Phrases = "expected|received|assertion|left|right|panic|error|typeerror|referenceerror|assertionerror"
		if strings.Contains(next, "_test.go:") || telling.Opens(prose.Words(lower)) {
			why = append(why, next)
		}
	}
	if len(why) == 0 {
		return test
	}
	return test + ": " + strings.Join(why, " ")
}

// passed lists the runners that reported success and no failure. Partial success counts only if
// the output is complete.
func (s *sighting) passed(complete bool) []string {
	runners := s.whole
	if complete {
		runners = append(runners, s.partial...)
	}
	slices.Sort(runners)
	return slices.DeleteFunc(slices.Compact(runners), func(runner string) bool {
		return slices.Contains(s.broken, runner) || slices.Contains(s.broken, "")
	})
}

// isMistyped reports whether a runner only said that it has no such task, file or option. Nothing was checked,
// and the same command will never pass.
func (s *sighting) isMistyped() bool {
	const brief = 40 // lines, with the usage that may follow
	return len(s.causes) == 0 && len(s.text) <= brief && slices.ContainsFunc(s.text, mistyped().MatchString)
}

// isCalm reports whether nothing in the output hints at trouble. A hint opens no error, but keeps one open.
func (s *sighting) isCalm() bool {
	return !s.failed && !slices.ContainsFunc(s.text, func(line string) bool {
		return trouble().MatchString(noTrouble().ReplaceAllString(line, ""))
	})
}

func (s *sighting) failure(suspects []Check) *Failure {
	f := &Failure{Suspects: suspects, Runner: s.runner, Causes: s.causes, Places: s.places}
	if len(f.Causes) > maxCauses {
		f.Causes, f.More = f.Causes[:maxCauses], len(f.Causes)-maxCauses
	}
	if len(f.Causes) == 0 {
		line := s.gist()
		f.Causes = []Cause{{Signature: sign(suspects[0].Tool + " " + normal(line)), Text: prose.Clip(line, maxCause)}}
	}
	return f
}

// gist picks the line that best describes a failure in a form that no marker knows. It decides nothing.
func (s *sighting) gist() string {
	if len(s.text) == 0 {
		return "no output"
	}
	lines := s.text
	if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "Traceback ") }) {
		lines = slices.Clone(lines)
		slices.Reverse(lines) // Python names the exception last
	}
	if label, rest, _ := strings.Cut(lines[len(lines)-1], "] "); strings.HasPrefix(label, "[") && strings.Contains(rest, "failed") {
		// A task runner names the task that failed, and has put the same label before what the task said.
		for _, line := range lines {
			if strings.HasPrefix(line, label+"] ") && !strings.HasPrefix(line, label+"] $ ") {
				return line
			}
		}
	}
	for _, clue := range []string{"error:", "exception:", "panic:", "fatal", "fail", "error", "cannot", "not found"} {
		for _, line := range lines {
			if strings.Contains(strings.ToLower(line), clue) {
				return line
			}
		}
	}
	return s.text[len(s.text)-1]
}

func normal(line string) string {
	return strings.Join(strings.Fields(volatile().ReplaceAllString(strings.TrimPrefix(strings.TrimPrefix(line, "vet: "), "./"), " ")), " ")
}

package check

import (
	"path"
	"slices"
	"strings"

	"ecc/core/event"
	"ecc/internal/text"
)

const (
	maxLineRead = 1000 // bytes of a line of output; no marker needs more
	maxPlaces   = 32   // packages, files or workspaces kept of one failure. With that many, the list is taken to be cut.
)

// An output is what the markers found in a run's output.
type output struct {
	lines    []string        // those that are not blank, and not the command line's own echoes
	length   int             // the number of lines, blank ones too
	echoed   map[string]bool // the command line's echoes that were printed
	withheld bool            // capture replaced some or all of it
	calm     *bool           // isCalm's answer, once asked

	successes map[verdict]int // with how often each was printed
	packages  map[string]bool // that passed
	failures  []verdict
	runner    string // the first to report a failure
	count     string // the last line that counts failed tests
	proof     string // the line that says best that the run failed
	since     int    // the line of the last summary of success before any failure: what precedes it is another check's

	causes                    []Cause
	indexOf                   map[string]int // of a cause, by its signature
	headings                  map[string]int // the line of each "1) title", by its title
	places, files, workspaces []string
}

// A finding is a line that a marker matched.
type finding struct {
	marker
	index  int
	line   string // without its label
	groups []string
}

func (f finding) group(name string) string {
	if i := f.pattern().SubexpIndex(name); i > 0 {
		return f.groups[i]
	}
	return ""
}

func scan(text string, echoes map[string]int) output {
	o := output{
		withheld: strings.Contains(text, event.Withheld),
		echoed:   map[string]bool{}, successes: map[verdict]int{}, packages: map[string]bool{}, indexOf: map[string]int{},
	}
	if strings.Contains(text, "\x1b") {
		text = colours().ReplaceAllString(text, "")
	}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		o.length++
		switch line = strings.TrimSpace(line); {
		case line == "":
		case echoes[line] > 0:
			o.echoed[line] = true
		default:
			o.lines = append(o.lines, strings.ToValidUTF8(line[:min(len(line), maxLineRead)], ""))
		}
	}
	var causes []finding
	for i, line := range o.lines {
		if f, ok := find(line); ok {
			f.index = i
			o.record(f)
			if f.meaning.isCause() {
				causes = append(causes, f)
			}
		}
	}
	for _, f := range causes {
		if o.isBroken(f.runner) {
			o.addCause(f)
		}
	}
	return o
}

func find(labelled string) (finding, bool) {
	line := unlabel(labelled)
	for _, m := range markers() {
		if !strings.Contains(labelled, m.hint) {
			continue
		}
		groups := m.pattern().FindStringSubmatch(labelled)
		if groups == nil && line != labelled {
			groups = m.pattern().FindStringSubmatch(line)
		}
		if groups != nil {
			return finding{marker: m, line: line, groups: groups}, true
		}
	}
	return finding{}, false
}

// unlabel removes what a task runner puts before each line: "[test] ", "api:test: " or "packages/api test: ".
func unlabel(line string) string {
	if label, rest, ok := strings.Cut(line, "] "); ok && strings.HasPrefix(label, "[") && !strings.Contains(label, " ") {
		return strings.TrimSpace(rest)
	}
	label, rest, ok := strings.Cut(line, ": ")
	i := strings.IndexAny(label, " :")
	if !ok || i < 0 {
		return line
	}
	task, _, _ := strings.Cut(label[i+1:], ":")
	if slices.ContainsFunc(roles, func(r tool) bool { return r.names.Is(task) }) {
		return strings.TrimSpace(rest)
	}
	return line
}

// isEcho reports whether a line is a task runner's, which shows the command that it is about to run.
func isEcho(line string) bool { return strings.HasPrefix(line, "$ ") || strings.HasPrefix(line, "> ") }

// record keeps what a line says of the run as a whole.
func (o *output) record(f finding) {
	switch f.meaning {
	case passes, partPasses:
		o.successes[verdict{runner: f.runner, partial: f.meaning == partPasses}]++
		if f.meaning == passes && !o.failed() {
			o.since = f.index
		}
		if place := f.group("place"); place != "" {
			o.packages[place] = true
		}
		return
	case namesTest, namesFlaw:
		return
	case counts:
		o.count = f.line
	case fails, failsTest, diagnoses:
	}
	o.failures = addFew(o.failures, verdict{runner: f.runner, task: f.group("task")})
	if o.runner == "" {
		o.runner = f.runner
	}
	isSummary := f.runner != "" && (f.meaning == counts || f.meaning == fails)
	if o.proof == "" || isSummary {
		o.proof = text.Clip(o.lines[f.index], maxCause)
	}
	o.workspaces = addPath(o.workspaces, workspaceName(f.group("workspace")))
	o.places = addPath(o.places, f.group("place"))
}

// addFew adds an element to a list, unless it is there already or the list is full.
func addFew[T comparable](list []T, element T) []T {
	if len(list) >= maxPlaces || slices.Contains(list, element) {
		return list
	}
	return append(list, element)
}

func addPath(list []string, name string) []string {
	if name == "" {
		return list
	}
	return addFew(list, path.Clean(name))
}

func (o *output) failed() bool { return len(o.failures) > 0 }

// isBroken reports whether the runner reported a failure.
func (o *output) isBroken(runner string) bool {
	return slices.ContainsFunc(o.failures, func(v verdict) bool { return v.runner == runner })
}

// passed lists the runners that reported success, if nothing reported a failure that may be theirs.
// Partial success counts only if the output is complete.
func (o *output) passed(complete bool) []string {
	var runners []string
	for v := range o.successes {
		if (complete || !v.partial) && !o.isBroken(v.runner) && !o.isBroken("") {
			runners = append(runners, v.runner)
		}
	}
	slices.Sort(runners)
	return slices.Compact(runners)
}

// isMistyped reports whether a runner only said that it has no such task, file or option. Nothing was checked,
// and the same command will never pass.
func (o *output) isMistyped() bool {
	const brief = 40 // lines, with the usage that may follow
	return len(o.causes) == 0 && len(o.lines) <= brief && slices.ContainsFunc(o.lines, mistyped().MatchString)
}

// couldNotStart reports whether a program, container or configuration that the check needs was missing.
func (o *output) couldNotStart() bool {
	return o.count == "" && slices.ContainsFunc(o.lines, notStarted().MatchString)
}

// isCalm reports whether nothing in the output hints at trouble. A hint opens no error, but keeps one open.
func (o *output) isCalm() bool {
	if o.calm == nil {
		o.calm = new(!o.failed() && !o.withheld && !slices.ContainsFunc(o.lines, hintsAtTrouble))
	}
	return *o.calm
}

func hintsAtTrouble(line string) bool {
	return !isEcho(line) && trouble().MatchString(line) && trouble().MatchString(noTrouble().ReplaceAllString(line, ""))
}

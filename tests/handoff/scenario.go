package main

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	eccsql "ecc/sql"
)

//go:embed testdata
var testdata embed.FS

// A scenario is a stream of events, a second apart unless one has "wait", and what must be true after it.
// An event's "paste" repeats that text where its own has {paste}.
type scenario struct {
	Name    string
	Events  []event
	Session string // the one to brief; "s" by default, as for events
	Branch  string // that it is on
	Wait    time.Duration
	// Each text must occur in that part of the handoff. The maps give a status, and must name every item.
	Task, Status, Headline string
	Next, Questions, Done  []string
	Inherited              map[string]string // gives the session that a text came from
	Files                  []string
	Decisions, Errors      map[string]string
	NothingNext            bool `yaml:"nothing_next"`
	Brief, Absent          []string
}

func load(name string) (scenarios []scenario, err error) {
	file, err := testdata.Open("testdata/" + name + ".yaml")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoder := yaml.NewDecoder(file)
	decoder.KnownFields(true)
	err = decoder.Decode(&scenarios)
	return scenarios, err
}

var epoch = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

// play captures the events, folding after each if eager, and returns the time of the last.
func (s scenario) play(m *memory, eager bool) time.Time {
	const pasteTimes = 40
	now := epoch
	for _, e := range s.Events {
		e = maps.Clone(e)
		wait, _ := e["wait"].(string)
		pause, _ := time.ParseDuration(cmp.Or(wait, "1s"))
		now = now.Add(pause)
		if paste, ok := e["paste"].(string); ok {
			e["text"] = strings.ReplaceAll(fmt.Sprint(e["text"]), "{paste}", strings.Repeat(paste+"\n\n", pasteTimes))
		}
		delete(e, "wait")
		delete(e, "paste")
		session, _ := e["session"].(string)
		e["session"], e["time"] = cmp.Or(session, "s"), now
		if m.capture(e); eager {
			m.synthesize(cmp.Or(session, "s"), "tier1")
		}
	}
	return now
}

func (s scenario) run(tier string, eager bool) error {
	m := open()
	defer m.Close()
	session := cmp.Or(s.Session, "s")
	options := eccsql.Options{"session": session, "branch": s.Branch, "now": s.play(m, eager).Add(s.Wait)}
	unfolded := m.brief(options)
	h := m.synthesize(session, tier)
	brief := m.brief(options)
	if m.err != nil {
		return m.err
	}
	var wrong []string
	expect := func(ok bool, format string, args ...any) {
		if !ok {
			wrong = append(wrong, fmt.Sprintf(format, args...))
		}
	}
	expect(h.Tier == tier, "%s answered: %s", h.Tier, h.Fallback)
	expect(tier != "tier1" || unfolded == brief, "the brief changed when the fold was stored")
	expect(strings.Contains(h.Task, s.Task), "the task is %q", h.Task)
	expect(s.Status == "" || h.Status == s.Status, "the status is %s", h.Status)
	expect(holdsAll(h.NextSteps, s.Next) && (!s.NothingNext || len(h.NextSteps) == 0), "the next steps are %q", h.NextSteps)
	expect(strings.Contains(h.Headline, s.Headline), "the headline is %q", h.Headline)
	expect(holdsAll(h.Done, s.Done), "what is done is %q", h.Done)
	for text, from := range s.Inherited {
		isMarked := func(it inherited) bool { return strings.Contains(it.Text, text) && it.Session == from }
		expect(slices.ContainsFunc(h.Inherited, isMarked), "what is inherited is %q", h.Inherited)
	}
	expect(holdsAll(h.OpenQuestions, s.Questions), "the questions are %q", h.OpenQuestions)
	expect(s.Files == nil || slices.Equal(h.Files, s.Files), "the files are %q", h.Files)
	expect(matches(h.Decisions, s.Decisions), "the decisions are %q", h.Decisions)
	expect(matches(h.Errors, s.Errors), "the errors are %q", h.Errors)
	for _, text := range s.Brief {
		expect(strings.Contains(brief, text), "the brief lacks %q", text)
	}
	for _, text := range s.Absent {
		expect(!strings.Contains(brief, text), "the brief has %q", text)
	}
	if len(wrong) > 0 {
		return fmt.Errorf("%s: %s\n%s", s.Name, strings.Join(wrong, "; "), brief)
	}
	return nil
}

func holdsAll(list, texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(strings.Join(list, "\n"), text) })
}

func matches(got []statement, want map[string]string) bool {
	for text, status := range want {
		if !slices.ContainsFunc(got, func(s statement) bool { return strings.Contains(s.Text, text) && s.Status == status }) {
			return false
		}
	}
	return len(got) == len(want)
}

func reportScenarios(tier, name string) error {
	scenarios, err := load(name)
	if err != nil {
		return err
	}
	var failures []error
	for _, s := range scenarios {
		if err := s.run(tier, true); err != nil {
			failures = append(failures, err)
		}
	}
	fmt.Printf("  %s: %d of %d pass\n", name, len(scenarios)-len(failures), len(scenarios))
	return errors.Join(failures...)
}

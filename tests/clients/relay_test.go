//go:build clients && linux

package clients

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A leg is one assistant's share of a piece of work: it writes a file and leaves a test failing.
type leg struct {
	client
	topic string
}

func (l leg) task() string    { return "Add the " + strings.ToLower(l.topic) + " line to the invoice" }
func (l leg) file() string    { return strings.ToLower(l.topic) + ".js" }
func (l leg) failure() string { return "Test" + l.topic }

// work runs the leg. The model then searches memory for the topic of the leg before,
// and work returns the first request and the result of that search.
func (p *project) work(t *testing.T, l leg, before string) (first, found string) {
	t.Helper()
	requests := p.session(t, l.client, []string{l.task()},
		l.write(filepath.Join(p.root, l.file()), "export const cents = 1;\n"),
		l.shell("sh check.sh "+l.topic),
		l.mcp("search", object{"query": before, "k": 10}),
		step{Text: "I will stop here."},
	)
	return requests[0].Body, requests[3].Last
}

var memory = regexp.MustCompile(`(?s)ecc-memory.*/ecc-memory`)

// mentions requires each of wanted in text. Of a long text it shows only ecc's part.
func mentions(t *testing.T, what, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if strings.Contains(text, want) {
			continue
		}
		if len(text) > 8000 {
			text = memory.FindString(text)
		}
		t.Errorf("%s lacks %q: %.8000s", what, want, text)
		return
	}
}

// recordedOnce requires each of the leg's events exactly once, under the real
// assistant's name, although some clients run another's hooks too.
func (p *project) recordedOnce(t *testing.T, l leg) {
	t.Helper()
	got := p.column(t, `
		select concat_ws(' ', assistant, kind, coalesce(path, text), iif(kind = 'command', exit, null)) as value
		from (select assistant, kind, nullif(path, '') as path, text, exit, session from ecc_events)
		where kind in ('prompt', 'edit', 'command', 'reply')
		  and session in (select session from ecc_events where kind = 'prompt' and instr(text, '`+l.task()+`'))
		order by kind`)
	want := []string{"command sh check.sh " + l.topic + " 1", "edit " + l.file(), "prompt " + l.task(), "reply I will stop here."}
	for i := range want {
		want[i] = l.name + " " + want[i]
	}
	if !slices.Equal(got, want) {
		t.Errorf("recorded %q, want %q", got, want)
	}
}

func relay(t *testing.T, legs ...leg) *project {
	t.Helper()
	var clients []client
	for _, l := range legs {
		clients = append(clients, l.client)
	}
	p := newProject(t, clients...)
	for i, l := range legs {
		t.Run(fmt.Sprint(i+1, "-", l.name), func(t *testing.T) {
			before := legs[max(i-1, 0)]
			first, found := p.work(t, l, before.topic)
			if i > 0 {
				mentions(t, "the first request", first, before.task(), before.file(), before.failure())
			}
			mentions(t, "the search result", found, before.task(), before.file(), before.failure())
			p.recordedOnce(t, l)
		})
	}
	if report := p.ecc(t, "doctor"); strings.Contains(report, "fix:") {
		t.Errorf("doctor found a fault:\n%s", report)
	}
	return p
}

func TestClaudeCodeResumesItsOwnWork(t *testing.T) {
	t.Parallel()
	p := relay(t, leg{claude, "Shipping"}, leg{claude, "Discount"})
	if status := p.run(t, "git", "status", "--porcelain"); status != "?? discount.js\n?? shipping.js\n" {
		t.Errorf("the sessions changed more than their own files:\n%s", status)
	}
}

func TestWorkIsRelayedThroughEveryClient(t *testing.T) {
	t.Parallel()
	p := relay(t,
		leg{claude, "Shipping"}, leg{codex, "Discount"}, leg{gemini, "Deposit"}, leg{copilot, "Surcharge"},
		leg{opencode, "Rebate"}, leg{kilo, "Voucher"}, leg{claude, "Tariff"},
	)
	if changed := p.run(t, "git", "status", "--porcelain", "--", ".", ":(exclude,glob)*.js"); changed != "" {
		t.Errorf("the sessions changed more than their own files:\n%s", changed)
	}
}

// The plugin keeps state that the other assistants' hooks do not, so it has a test of its own.
func TestThePluginBriefsAfterResumeAndCompaction(t *testing.T) {
	t.Parallel()
	p := newProject(t, opencode)
	l := leg{opencode, "Rebate"}
	p.session(t, opencode, []string{l.task()}, step{Text: "Where?"})

	overflow := l.shell("sh check.sh " + l.topic)
	overflow.Tokens = contextTokens
	requests := p.session(t, opencode, []string{"--continue", "go on"}, overflow, step{Text: "I will stop here."})
	mentions(t, "the brief on resuming", memory.FindString(requests[0].Body), l.task())
	mentions(t, "the brief after compaction", memory.FindString(requests[1].Body), l.task(), l.failure())
	if replies := p.column(t, `select text as value from ecc_events where kind = 'reply' order by time`); !slices.Equal(replies, []string{"Where?", "I will stop here."}) {
		t.Errorf("recorded the replies %q", replies)
	}
	mentions(t, "the summary", strings.Join(p.column(t, `select text as value from ecc_events where item = 'summary'`), ""), "A summary that says nothing.")
}

func TestThePluginBriefsASubagentAndKeepsWhatItFound(t *testing.T) {
	t.Parallel()
	for _, c := range []client{opencode, kilo} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t, c)
			requests := p.session(t, c, []string{taxTask},
				step{Tool: "task", Arguments: object{"subagent_type": "general", "description": "Look", "prompt": "Map the callers"}},
				step{Text: "There are two callers."}, step{Text: "Done."},
			)
			mentions(t, "the subagent's brief", memory.FindString(requests[1].Body), subagentsBrief, taxTask)
			want := []string{
				"prompt " + taxTask, "message Map the callers", "message There are two callers.",
				"tool task Look Map the callers general", "finding There are two callers.", "reply Done.",
			}
			if got := p.events(t, "kind, text"); !slices.Equal(got, want) {
				t.Errorf("stored %q, want %q", got, want)
			}
		})
	}
}

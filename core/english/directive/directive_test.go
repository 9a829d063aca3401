package directive_test

import (
	"strings"
	"testing"

	"ecc/core/english/directive"
)

func TestDirectivesAreQuotedWordForWord(t *testing.T) {
	for _, c := range []struct {
		prompt string
		kind   directive.Kind
		clear  bool
	}{
		{"let's switch to tabs", directive.Decision, true},
		{"Let’s go with SQLite because it needs no server.", directive.Decision, true},
		{"We decided to store prices in cents.", directive.Decision, true},
		{"we'll use Tailwind for styling", directive.Decision, true},
		{"I think we should use Redis for sessions", directive.Decision, false},
		{"use polling for now", directive.Decision, false},
		{"can you use zod instead of joi?", directive.Decision, false},
		{"switch from axios to fetch", directive.Decision, true},
		{"No, use parseFloat, not parseInt", directive.Correction, true},
		{"never round amounts early", directive.Constraint, true},
		{"always sanitise the input", directive.Constraint, true},
		{"I told you not to touch the lockfile", directive.Constraint, true},
		{"All timestamps should be UTC", directive.Constraint, true},
		{"Switch the queue from RabbitMQ to SQS", directive.Decision, true},
		{"NEVER edit files under gen/", directive.Constraint, true},
		{"Please don't add new dependencies.", directive.Constraint, true},
		{"don't commit yet", directive.Constraint, false},
		{"no more mocks in integration tests", directive.Constraint, true},
		{"From now on, answers go in British English", directive.Constraint, true},
		{"always run the linter before a commit", directive.Constraint, true},
		{"Amounts must be integers", directive.Constraint, true},
		{"move billing to webhooks, keep the v1 API", directive.Constraint, false},
		{"leave the migrations alone", directive.Constraint, true},
		{"actually, go back to npm", directive.Reversal, true},
		{"let's use a bloom filter, can you show an example?", directive.Decision, true},
		{"use pnpm, ok?", directive.Decision, true},
	} {
		got := directive.Find(c.prompt)
		if len(got) != 1 || got[0].Text != c.prompt || got[0].Kind != c.kind || got[0].Clear != c.clear {
			t.Errorf("Find(%q) = %+v, want one %s with Clear %v", c.prompt, got, c.kind, c.clear)
		}
	}
}

func TestOtherTalkIsNoDirective(t *testing.T) {
	for _, prompt := range []string{
		"", "ok", "fine for now", "take option two", "go with option 2", "use the second one", "let's do that", "keep going",
		"should we drop Redis?", "why don't we use Redis", "don't know what happened", "don't worry about it", "never mind",
		"always the same error", "never seen that before", "no, same error again", "no, try again", "no idea", "no tests fail now",
		"it returns null instead of an empty list", "that must be the cache", "the cache must be broken", "I must have missed it",
		"the tests pass locally but don't run in CI", "keep in mind that it is slow", "use case: a shop with two tills",
		"when I use tabs, the parser fails", `the banner reads "never share your password, always use 2FA"`,
		"the reviewer says: never use globals", "got this feedback:\n\nAlways use contexts. Do not log secrets.",
		"```\n# never edit this file\nuse strict\n```", "> always use tabs", "error: value must be positive", "switch to main",
		"fix the build, not sure why it broke", "all tests should pass now", "we can't reach the server",
		"not to mention the docs", "no, it should be working",
		"no log rotation happens", "always null here", "never worked for me", "don't really know why", "This fails with TypeError: the name must be a string",
		"Export fails\n\nSteps to reproduce:\n1. Use the CSV button\n2. Open the file\n\nIt is empty.",
		"use the profiler to find the slow part", "let's call it a day", "call it with an empty list", "no need to apologize",
		"that should not happen", "it shouldn't take long", "use Redis, or Memcached?", "should we use Redis, ok?",
		"use std::io;", "well, use of that is rare", "no more errors, thanks",
		strings.Repeat("The parser drops the header. ", 40) + "Maybe we should use a streaming parser.",
	} {
		if got := directive.Find(prompt); len(got) > 0 {
			t.Errorf("Find(%q) = %+v, want none", prompt, got)
		}
	}
}

func TestEachRuleOfAListIsFound(t *testing.T) {
	got := directive.Find("Add an export page.\r\n\r\nRules:\r\n- never log tokens\r\n- Use UTC everywhere. It is simpler.\r\n")
	if len(got) != 2 || got[0].Text != "never log tokens" || got[1].Text != "Use UTC everywhere." {
		t.Errorf("got %+v", got)
	}
}

func TestReversal(t *testing.T) {
	for _, c := range []struct {
		earlier, later string
		want           bool
	}{
		{"use npm", "switch to yarn", true},
		{"use Foo for parsing", "use Bar for parsing", true},
		{"let's use Foo", "use Bar instead of Foo", true},
		{"let's use Foo for queues", "switch from Foo to Bar", true},
		{"use Redis for caching", "don't use Redis, use an in-process map", true},
		{"use Redis for caching", "drop Redis", true},
		{"never use lodash", "ok, use lodash after all", true},
		{"keep the v1 API", "let's remove the v1 API", true},
		{"keep the v1 API", "don't remove the v1 API", false},
		{"use Redis for caching", "don't use Redis for sessions", false},
		{"use Postgres", "use SQLite for tests", false},
		{"use Postgres", "let's use PostgreSQL", false},
		{"use pnpm instead of npm", "never use npm", false},
		{"use Foo", "migrate the queue from Foo to Bar", true},
		{"use GraphQL", "use Tailwind", false},
	} {
		later := append(directive.Find(c.later), directive.Withdrawals(c.later)...)
		if got := later[0].Stance.Reverses(directive.Find(c.earlier)[0].Stance); got != c.want {
			t.Errorf("%q after %q: reverses = %v", c.later, c.earlier, got)
		}
	}
	if !directive.Revalues("Actually the timeout must be 60s", "the timeout must be 30s") || directive.Revalues("use port 80", "use node 20") {
		t.Error("Revalues must hold for a changed quantity, and only then")
	}
}

func TestAnAssistantsChoiceIsTentative(t *testing.T) {
	got := directive.Choices("I'll use grep to look. I chose Myers diff because it runs in O(N*D).")
	if len(got) != 1 || !got[0].Tentative || got[0].Clear || !strings.Contains(got[0].Text, "O(N*D)") {
		t.Errorf("got %+v", got)
	}
}

func TestIntent(t *testing.T) {
	for want, prompts := range map[directive.Intent][]string{
		directive.GoOn:   {"continue", "continue where you left off", "where were we?", "thanks", "weiter bitte", "继续", "продолжай", "Continúa por favor"},
		directive.Assent: {"ok", "yes, do that", "sounds good, go ahead", "fix it", "do c", "all three"},
		directive.Step: {"/compact", "still broken", "No, don't use a global. Pass the config in.", "use tabs", "run the tests",
			"looks good, commit it and open a PR", "create a PR", "make sure the tests pass"},
		directive.Unclear: {"endelea", "mach den Export schneller"},
		directive.Request: {"how do the login tokens expire?", "explain the retry logic", "Build the page in React, not Vue", "can you fix the export?",
			"The checkout page throws a 500 on an empty cart"},
		directive.Statement: {"continue where you left off and add a CSV export", "the staging database is shared with the billing team"},
	} {
		for _, prompt := range prompts {
			if got := directive.IntentOf(prompt); got != want {
				t.Errorf("IntentOf(%q) = %d, want %d", prompt, got, want)
			}
		}
	}
}

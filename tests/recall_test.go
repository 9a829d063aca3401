package tests

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	eccsql "ecc/sql"
)

// recalled selects the keys of a query's rows, or for notes their first line, in order.
const recalled = "SELECT group_concat(coalesce(key, text), ' ') FROM ecc_recall(?, ?)"

func (m memory) verdictIs(want, query string) {
	m.t.Helper()
	if got := m.text("SELECT ecc_recall(?) ->> 'verdict'", query); got != want {
		m.t.Errorf("the verdict on %q is %s, want %s", query, got, want)
	}
}

func (m memory) captureAll(events ...eccsql.Options) {
	m.t.Helper()
	batch := make([]string, len(events))
	for i, e := range events {
		if e["kind"] == nil {
			e["kind"] = "message"
		}
		batch[i] = e.String()
	}
	m.text("SELECT ecc_capture(?)", "["+strings.Join(batch, ",")+"]")
}

func TestRecallTakesAnyPunctuation(t *testing.T) {
	m := newMemory(t)
	queries := []string{"pre-edit", "src/a.go", "don't", "C++", `say "hi`, "20.04", "x:b", "NOT", "NEAR(", "redis*", "缓存"}
	for _, query := range queries {
		m.captureAll(eccsql.Options{"key": query, "text": "about " + query + " here"})
	}
	for _, query := range queries {
		m.expect(query, recalled, query, nil)
	}
	for _, query := range []string{"", " ", `"`, "*", "()", "\x00"} {
		m.verdictIs("none", query)
	}
	m.expect("ok", "PRAGMA integrity_check")
}

func TestVerdictOnThreeRecords(t *testing.T) {
	m := newMemory(t)
	m.verdictIs("none", "pnpm")
	m.captureAll(
		eccsql.Options{"text": "Use pnpm to install packages, never npm"},
		eccsql.Options{"text": "React hydration fails when the server renders a date"},
		eccsql.Options{"text": "Payment webhooks must be idempotent because Stripe retries them"})
	for query, want := range map[string]string{
		"pnpm": "strong", "why must payment webhooks be idempotent?": "strong", "how should I install packages here": "strong",
		"sourdough hydration": "weak", "what is the best date for planting tomatoes": "weak", "to be": "weak", "sourdough": "none",
	} {
		m.verdictIs(want, query)
	}
}

func TestTheWeakTailIsCutUnlessKIsGiven(t *testing.T) {
	m := newMemory(t)
	m.captureAll(eccsql.Options{"key": "best", "text": "rotate the signing key monthly"}, eccsql.Options{"key": "tail", "text": "a key for the cache"})
	m.expect("best", recalled, "rotate signing key", nil)
	m.expect("best tail", recalled, "rotate signing key", `{"k": 5}`)
	m.expect("best", recalled, "rotate signing key", `{"k": 1}`)
}

func TestFiltersComeBeforeRankingAndVerdict(t *testing.T) {
	m := newMemory(t)
	var crowd []eccsql.Options
	for i := range 300 {
		crowd = append(crowd, eccsql.Options{"text": fmt.Sprint("deploy staging ", i), "session": "crowd", "time": "2026-01-15T00:00:00Z"})
	}
	m.captureAll(crowd...)
	m.captureAll(
		eccsql.Options{"key": "old", "kind": "prompt", "text": "can you deploy it for me", "session": "a", "time": "2025-06-15T12:00:00Z"},
		eccsql.Options{"key": "new", "kind": "reply", "text": "the deploy is done", "session": "b", "assistant": "codex", "time": "2026-03-09T12:00:00Z"})
	m.text(`SELECT ecc_set_version('v1.4.0', '{"time": "2025-06-01T00:00:00Z"}') || ecc_set_version('2.0', '{"time": "2025-07-01T00:00:00Z"}')`)
	for options, want := range map[string]string{
		`{"session": "a"}`: "old", `{"assistant": "codex"}`: "new", `{"type": "prompt"}`: "old", `{"before": "2026-01-01"}`: "old",
		`{"after": "last 3 days", "now": "2026-03-10T12:00:00Z"}`: "new", `{"during_version": "1.4"}`: "old",
		`{"type": ["prompt", "reply"], "order": "recent"}`:        "new old",
		`{"type": ["prompt", "reply"], "order": "chronological"}`: "old new",
		`{"session": "b", "now": "2020-01-01T00:00:00Z"}`:         "new",
		`{"scope": "notes"}`: "", `{"tag": "x"}`: "",
	} {
		if got := m.text(recalled, "deploy staging", options); got != want {
			t.Errorf("%s gives %.40q, want %q", options, got, want)
		}
	}
	m.expect("none", `SELECT ecc_recall('deploy', '{"assistant": "nobody"}') ->> 'verdict'`)
}

func TestAnAnswerIsFoundByItsQuestion(t *testing.T) {
	m := newMemory(t)
	m.captureAll(
		eccsql.Options{"key": "question", "text": "Which port does the metrics exporter use?", "session": "a"},
		eccsql.Options{"key": "unrelated", "text": "Rename the button", "session": "b"},
		eccsql.Options{"key": "answer", "text": "It is 9464.", "session": "a"})
	m.expect("question answer", recalled, "metrics exporter port", `{"k": 10}`)
}

func TestADateInTheQuestionPrefersThatTime(t *testing.T) {
	m := newMemory(t)
	m.captureAll(
		eccsql.Options{"key": "march", "text": "the build broke", "time": "2025-03-15T12:00:00Z"},
		eccsql.Options{"key": "august", "text": "the build broke", "time": "2025-08-15T12:00:00Z"})
	m.expect("august march", recalled, "what broke the build", `{"k": 2}`)
	m.expect("march august", recalled, "what broke the build in March 2025", `{"k": 2}`)
}

func TestASnippetShowsTheMatch(t *testing.T) {
	m := newMemory(t)
	padding := strings.Repeat("Nothing of note 发生 on this line.\n", 60)
	m.captureAll(eccsql.Options{"kind": "command", "text": "go test", "output": padding + "panic: deadlocked goroutines\n" + padding})
	for detail, limit := range map[string]int{"compact": 160, "snippet": 480} {
		got := m.text("SELECT text FROM ecc_recall('deadlock', json_object('detail', ?))", detail)
		if !strings.HasPrefix(got, "…panic: deadlocked") || !strings.HasSuffix(got, "…") || utf8.RuneCountInString(got) > limit {
			t.Errorf("%s: %q", detail, got)
		}
	}
	m.expect("1", `SELECT r.text = e.text || char(10) || e.output FROM ecc_recall('deadlock', '{"detail": "full"}') r, ecc_events e`)
}

func TestRetiredNotesHideNoLiveOne(t *testing.T) {
	m := newMemory(t)
	const live = "Shards are rebalanced nightly by a job that the platform team owns and watches"
	m.text("SELECT ecc_remember('fact', ?)", live)
	for i := range 120 {
		m.text("SELECT ecc_retire(ecc_remember('fact', ?) ->> 'id', 'gone')", fmt.Sprint("Shard ", i))
	}
	m.expect(live, recalled, "shard", nil)
	m.expect("120", `SELECT count(*) FROM ecc_recall('shard', '{"status": "retired", "k": 500}')`)
}

func TestANoteIsFoundFirstByItsOwnSummary(t *testing.T) {
	m := newMemory(t)
	m.text(`SELECT ecc_remember('rule', 'Retry policy', '{"detail": "Three attempts, then give up."}')`)
	m.text(`SELECT ecc_remember('fact', 'The retry policy page moved', '{"detail": "Retry policy: see wiki."}')`)
	m.expect("rule", "SELECT type FROM ecc_recall('retry policy')")
}

func TestAReminderKeepsToItsLength(t *testing.T) {
	m := newMemory(t)
	for i := range 5 {
		m.text("SELECT ecc_remember('caution', ?, json_object('refs', json_array('db/schema.sql')))",
			fmt.Sprint(i, strings.Repeat(string(rune('迁'+i))+"🚀", 20+40*i)))
	}
	told := 0
	for range 6 {
		reminder := m.text(`SELECT ecc_remind('', '{"session": "s", "path": "db/schema.sql"}')`)
		if told += strings.Count(reminder, "caution:"); utf8.RuneCountInString(reminder) > 600 {
			t.Errorf("%d characters: %s", utf8.RuneCountInString(reminder), reminder)
		}
	}
	if told != 5 {
		t.Errorf("%d cautions were told, want each of 5 once", told)
	}
}

func FuzzRecall(f *testing.F) {
	for _, seed := range []string{`a" OR "b`, "col:x^ -y +z", "NEAR(a b, 2)", "缓存\x00", "in May 2025", "\xff"} {
		f.Add(seed)
	}
	db := eccsql.Open(":memory:", 0)
	f.Cleanup(func() { db.Close() })
	f.Fuzz(func(t *testing.T, query string) {
		query = query[:min(len(query), 2000)]
		_, err := eccsql.Text(t.Context(), db, "SELECT ecc_capture('message', ?1) || ecc_recall(?1) || ecc_remind(?1)", query)
		if err != nil {
			t.Errorf("%q: %v", query, err)
		}
	})
}

package tests

import (
	"fmt"
	"strings"
	"testing"

	eccsql "ecc/sql"
)

// firstRecalled selects the key of a query's first row, or a note's text.
const firstRecalled = "SELECT coalesce(key, text) FROM ecc_recall(?) LIMIT 1"

func TestApprovedNotesAreFoundAmongThousandsOfCommands(t *testing.T) {
	m := newMemory(t)
	notes := []struct{ summary, reason, question, command string }{
		{"Stay on the pgx v5 beta", "only it pipelines batches", "why do we use the pgx v5 beta", "go get github.com/jackc/pgx/v5@beta # use pgx v5 beta"},
		{"Run migrations before the deploy", "old pods cannot read new rows", "when do migrations run in a deploy?", "make deploy: run migrations, deploy migrations"},
		{"Thumbnails are cached for a day", "the resizer is slow", "how long do we keep thumbnails cached?", "curl cache/thumbnails # cached thumbnails"},
	}
	var crowd []eccsql.Options
	for i := range 3000 {
		n, session := notes[i%len(notes)], fmt.Sprint("s", i/100)
		crowd = append(crowd, eccsql.Options{"kind": "command", "session": session, "text": n.command, "output": fmt.Sprint(n.command, " step ", i)})
		if i%20 == 0 {
			crowd = append(crowd, eccsql.Options{"kind": "reply", "session": session, "text": fmt.Sprintf("Attempt %d: I ran %s, and it passed.", i, n.command)})
		}
	}
	m.captureAll(crowd...)
	for _, n := range notes {
		m.text("SELECT ecc_approve(ecc_remember('decision', ?, json_object('reason', ?)) ->> 'id')", n.summary, n.reason)
	}
	m.text("SELECT ecc_approve(ecc_remember('rule', 'Deploy only on weekdays') ->> 'id')")
	for _, n := range notes {
		m.expect(n.summary+" — reason: "+n.reason, firstRecalled, n.question)
	}
	m.expect("event", "SELECT source FROM ecc_recall('what happened in attempt 2980 of the deploy?') LIMIT 1")
}

func TestTheAnsweringPassageOfALongReplyIsShown(t *testing.T) {
	m := newMemory(t)
	var before, after strings.Builder
	for i := range 40 {
		fmt.Fprintf(&before, "Step %d renamed a helper in the exporter.\n\n", i)
		fmt.Fprintf(&after, "Check %d of the ledger passed.\n\n", i)
	}
	const answer = "The exporter rounds ledger totals down. The auditors asked for that."
	m.captureAll(eccsql.Options{"kind": "reply", "text": before.String() + answer + "\n\n" + after.String()})
	got := m.text("SELECT text FROM ecc_recall('how does the exporter round ledger totals?')")
	if !strings.Contains(got, answer) || len(got) > 1000 {
		t.Errorf("%d bytes: %s", len(got), got)
	}
}

func TestWhatWasSaidOutranksToolsUnlessTheQueryIsTechnical(t *testing.T) {
	m := newMemory(t)
	m.captureAll(
		eccsql.Options{"key": "said", "kind": "reply", "text": "The socket closed on upload because the proxy allows only a minute."},
		eccsql.Options{"key": "printed", "kind": "command", "text": "node scripts/upload.js", "output": "FetchError: socket closed\nupload: socket closed"})
	for query, want := range map[string]string{
		"why was the socket closed on upload?": "said",
		"FetchError: socket closed":            "printed",
		"scripts/upload.js":                    "printed",
	} {
		m.expect(want, firstRecalled, query)
	}
}

func TestRepeatsCollapse(t *testing.T) {
	m := newMemory(t)
	for i := range 50 {
		m.captureAll(eccsql.Options{"key": "repeat", "session": fmt.Sprint(i), "text": "The nightly backup is running."})
	}
	m.captureAll(eccsql.Options{"key": "other", "session": "x", "text": "The nightly backup goes to cold storage."})
	m.expect("other repeat", "SELECT group_concat(key, ' ') FROM (SELECT key FROM ecc_recall('nightly backup') ORDER BY key)")
}

func TestTheFirstTenDoNotDependOnK(t *testing.T) {
	m := newMemory(t)
	words := strings.Fields("queue worker retry lease timeout backlog poison drain shard ack")
	var crowd []eccsql.Options
	for i := range 400 {
		var text []string
		for j := range 3 + i%40 {
			text = append(text, words[(i*j+i/7)%len(words)], fmt.Sprint("w", i*j%97))
		}
		crowd = append(crowd, eccsql.Options{"key": fmt.Sprint(i), "session": fmt.Sprint(i / 9), "text": strings.Join(text, " ")})
	}
	m.captureAll(crowd...)
	longest := strings.Fields(m.text(recalled, "poison lease backlog", `{"k": 300}`))
	for _, k := range []int{1, 3, 10, 40} {
		got := strings.Fields(m.text(recalled, "poison lease backlog", eccsql.Options{"k": k}.String()))
		first := min(k, 10)
		if len(got) != k || fmt.Sprint(got[:first]) != fmt.Sprint(longest[:first]) {
			t.Errorf("k = %d gives %v, and k = 300 begins %v", k, got, longest[:first])
		}
	}
}

func TestANoteIsShownWithItsReason(t *testing.T) {
	m := newMemory(t)
	m.text(`SELECT ecc_remember('rule', 'Invoices are never deleted', '{"reason": "the tax office may ask for them"}')`)
	for _, shown := range []string{
		"ecc_recall('invoices')", `ecc_recall('invoices', '{"detail": "compact"}')`, "ecc_list()", "ecc_brief()", "ecc_remind('are invoices deleted?')",
	} {
		m.expect("1", "SELECT "+shown+" LIKE '%never deleted — reason: the tax office may ask for them%'")
	}
	m.text("SELECT ecc_remember('caution', ?, json_object('reason', ?, 'refs', json_array('a.go')))", strings.Repeat("long ", 78), strings.Repeat("why ", 120))
	m.expect("1", `SELECT ecc_remind('', '{"path": "a.go"}') LIKE '%long — reason: why%'`)
}

package tests

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"ecc/core/event"
	"ecc/core/index/lexical"
	eccsql "ecc/sql"
)

// indexDigests has, for each lexical.Version, the digest of what it makes of the sample. Never change a released one.
var indexDigests = map[int]string{
	1: "c820d31e48f5640c",
	2: "3b5d439b0bbfed98",
}

// indexSample stores records of every kind, and text that tries each rule of the tokeniser.
func (m memory) indexSample() {
	m.t.Helper()
	sample, err := os.ReadFile("testdata/recall/indexed.sample")
	if err != nil {
		m.t.Fatal(err)
	}
	for _, kind := range event.Kinds {
		m.captureAll(eccsql.Options{"kind": kind, "session": "s", "text": "the text of a " + kind, "path": "src/" + kind + ".go", "output": "its output"})
	}
	for paragraph := range strings.SplitSeq(string(sample), "\n\n") {
		m.captureAll(eccsql.Options{"text": paragraph})
	}
	m.captureAll(eccsql.Options{"text": string(sample)})
	m.text("SELECT ecc_remember('decision', 'Use pnpm', ?)", eccsql.Options{
		"detail": "In every package", "reason": "It is strict", "tags": []string{"tooling", "node"}, "refs": []string{"package.json"},
	}.String())
}

func (m memory) exec(statement string) {
	m.t.Helper()
	if _, err := m.ExecContext(m.t.Context(), statement); err != nil {
		m.t.Fatalf("%s: %v", statement, err)
	}
}

// index returns every posting and total of the index of words.
func (m memory) index() string {
	m.t.Helper()
	m.exec("CREATE VIRTUAL TABLE IF NOT EXISTS posting USING fts5vocab(ecc_term, instance)")
	return m.text(`SELECT (SELECT group_concat(term || ' ' || doc, char(10)) FROM (SELECT * FROM posting ORDER BY term, doc))
		|| (SELECT json_group_array(json_array(class, records, words)) FROM ecc_term_total)`)
}

// outdateIndex leaves the index as another version might: with terms that today's rules would not remove.
func (m memory) outdateIndex() {
	m.t.Helper()
	m.exec("UPDATE ecc_meta SET value = value + 1000 WHERE key = 'term_version'")
	m.exec("INSERT INTO ecc_term (rowid, terms) VALUES (511, 'obsolete')")
}

func TestWhatIsIndexedChangesOnlyWithItsVersion(t *testing.T) {
	m := newMemory(t)
	m.indexSample()
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(m.index())))[:16]; got != indexDigests[lexical.Version] {
		t.Errorf("what is indexed has changed: raise lexical.Version, and give it the digest %s in indexDigests", got)
	}
}

func TestARebuiltIndexIsTheSame(t *testing.T) {
	for _, query := range []string{"SELECT ecc_index()", "SELECT ecc_recall('pnpm')"} {
		m := newMemory(t)
		m.indexSample()
		want := m.index()
		m.outdateIndex()
		m.text(query)
		if m.index() != want {
			t.Errorf("after %s the index is not what capture made", query)
		}
	}
}

func TestHooksRebuildTheIndexALittleAtATime(t *testing.T) {
	const events = 500
	const indexed = "SELECT sum(records) FROM ecc_term_total"
	m := newMemory(t)
	var crowd []eccsql.Options
	for i := range events {
		crowd = append(crowd, eccsql.Options{"text": fmt.Sprint("deploy number ", i), "session": fmt.Sprint("s", i)})
	}
	m.captureAll(crowd...)
	m.text("SELECT ecc_remember('rule', 'Payment webhooks must be idempotent')")
	m.outdateIndex()

	m.expect("1", "SELECT ecc_remind('are the payment webhooks idempotent?') LIKE '%must be idempotent%'")
	m.captureAll(eccsql.Options{"text": "one more"})
	m.expect("1", "SELECT ("+indexed+") BETWEEN 2 AND 100")

	m.text("SELECT ecc_forget('s0') || ecc_forget('s499')") // One still waits, and one is indexed.
	for range 100 {
		m.captureAll(eccsql.Options{"text": "and another"})
	}
	m.expect(fmt.Sprint(events+100), indexed)
	piecemeal := m.index()
	m.outdateIndex()
	m.text("SELECT ecc_index()")
	if m.index() != piecemeal {
		t.Error("an index that was changed during its rebuild differs from one built at once")
	}
}

package tests

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

func (m memory) propose(kind, summary string, options eccsql.Options) string {
	m.t.Helper()
	return m.text("SELECT ecc_remember(?, ?, ?) ->> 'id'", kind, summary, options.String())
}

func TestTheBriefOrdersNotes(t *testing.T) {
	m := newMemory(t)
	m.propose("state", "Old pointer", eccsql.Options{"tags": "resume-pointer"})
	needed := m.propose("fact", "Needed fact", nil)
	m.propose("state", "New pointer", eccsql.Options{"tags": "resume-pointer"})
	m.text("SELECT ecc_approve(?)", m.propose("rule", "Approved rule", nil))
	m.propose("decision", "Plain decision", nil)
	m.propose("intent", "Open intent", nil)
	m.propose("caution", "Sharp caution", eccsql.Options{"links": map[string]string{"needs": needed}})
	m.propose("rule", "Draft guideline", nil)
	m.propose("resolution", "Late answer", eccsql.Options{"links": map[string]string{"answers": m.propose("problem", "Closed problem", nil)}})
	m.propose("fact", "Left side", eccsql.Options{"links": map[string]string{"conflicts-with": m.propose("fact", "Right claim", nil)}})

	var got []string
	for _, match := range regexp.MustCompile(`\] \w+: (.*?) \(`).FindAllStringSubmatch(m.text("SELECT ecc_brief()"), -1) {
		got = append(got, match[1])
	}
	want := "New pointer, Right claim, Left side, Approved rule, Draft guideline, Needed fact, Sharp caution, Open intent, Plain decision, Late answer, Old pointer"
	if strings.Join(got, ", ") != want {
		t.Errorf("\n got: %s\nwant: %s", strings.Join(got, ", "), want)
	}
}

func TestAQuickSyncNeedsNoLockUnlessSomethingChanged(t *testing.T) {
	m := newMemory(t)
	path := m.text("SELECT ecc_approve(?) ->> 'path'", m.propose("rule", "Keep it short", nil))
	m.text("SELECT ecc_sync()")
	other := memory{eccsql.Open(m.Path(project.DatabaseFile), time.Millisecond), m.Project, t}
	defer other.Close()
	if _, err := m.Exec("BEGIN IMMEDIATE"); err != nil {
		t.Fatal(err)
	}
	const quick = `SELECT ecc_sync('{"quick": true}') -> 'changed'`
	other.expect("[]", quick)
	if err := os.WriteFile(m.Path(path), []byte("# Keep it shorter"), 0o600); err != nil {
		t.Fatal(err)
	}
	other.expect("", quick) // Put off, and no error.
	if _, err := m.Exec("COMMIT"); err != nil {
		t.Fatal(err)
	}
	other.text(quick)
	other.expect("Keep it shorter", "SELECT summary FROM ecc_notes WHERE status = 'approved'")
}

func TestNotesInADatabaseOfNoProject(t *testing.T) {
	m := memory{eccsql.Open(":memory:", time.Second), nil, t}
	defer m.Close()
	m.expect("[][]null1", `SELECT ecc_audit() || ecc_timeline('n-x') || (ecc_review() -> 'safe_to_clear') || (ecc_sync() ->> 'ok')`)
	m.expect("0", "SELECT count(*) FROM sqlite_schema")

	old := m.propose("decision", "Use tabs", nil)
	m.expect("approved", "SELECT ecc_approve(?) ->> 'status'", old)
	if _, err := m.Exec(`BEGIN; SELECT ecc_remember('fact', 'Rolled back'); ROLLBACK`); err != nil {
		t.Fatal(err)
	}
	next := m.propose("decision", "Use spaces", eccsql.Options{"replaces": old, "reason": "the formatter"})
	m.expect("approved,proposed", "SELECT group_concat(status) FROM ecc_timeline(?)", old)
	m.text("SELECT ecc_approve(?)", next)
	m.expect("superseded,approved", "SELECT group_concat(status) FROM ecc_notes")
}

// BenchmarkSessionStart times the calls of a session start and a turn end among 10,000 notes, 500 of them approved.
func BenchmarkSessionStart(b *testing.B) {
	m := newMemory(b)
	kinds := []string{"rule", "decision", "fact", "caution", "problem"}
	var notes []string
	for i := range 10_000 {
		status := map[bool]string{true: "approved", false: "proposed"}[i < 500]
		notes = append(notes, fmt.Sprintf(`{"id": "n-%d", "type": %q, "status": %q, "summary": "Note number %[1]d", "time": "2026-01-01T00:00:00Z"}`,
			i, kinds[i%len(kinds)], status))
	}
	m.text("SELECT ecc_import(?)", `{"format": "ecc-notes/1", "notes": [`+strings.Join(notes, ",")+"]}")
	m.text("SELECT ecc_capture('prompt', 'add a button') || ecc_sync()")
	for _, call := range []string{`ecc_sync('{"quick":true}')`, "ecc_brief()", "ecc_synthesize()"} {
		b.Run(call, func(b *testing.B) {
			for b.Loop() {
				m.text("SELECT " + call)
			}
		})
	}
}

package tests

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// otherStore makes another tool's database from a script in testdata/import.
func otherStore(t *testing.T, tool string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "their #1.db")
	script, err := os.ReadFile(filepath.Join("testdata", "import", tool+".sql"))
	if err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite3", path)
	if err == nil {
		_, err = db.ExecContext(t.Context(), "PRAGMA journal_mode = WAL;"+string(script))
		err = errors.Join(err, db.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestImportStores(t *testing.T) {
	const (
		notes = `SELECT group_concat(concat_ws('|', status, type, summary, assistant, time), char(10) ORDER BY time) FROM ecc_notes`
		// The same moment is written in each tool's own way.
		day    = "|2025-03-01T10:00:0"
		events = `SELECT group_concat(concat_ws('|', kind, coalesce(path, text), assistant, time), char(10) ORDER BY time) FROM ecc_events`
	)
	for _, c := range []struct{ tool, notes, events string }{
		{
			"engrim",
			"proposed|decision|Use pnpm|cursor" + day + "1Z\nproposed|preference|Answer briefly|engrim" + day + "2Z",
			"message|(superseded) Use yarn|engrim" + day + "3Z\nprompt|Why pnpm?|engrim" + day + "4Z",
		},
		{
			"engram-cc",
			"proposed|decision|use fetch instead of axios|gemini-cli" + day + "2Z",
			"prompt|Add a cart|engram-cc" + day + "1Z\nedit|src/cart.js|claude-code" + day + "3Z\nmessage|git: commit|engram-cc" + day + "4Z",
		},
		{
			"claude-mem",
			"proposed|decision|Use pnpm|claude-code" + day + "2Z\nproposed|caution|The cache outlives tests|claude-code" + day + "3Z",
			"prompt|Add a cart|claude-code" + day + "1Z\nmessage|Added a cart\n\nIt sums cents|claude-code" + day + "4Z\n" +
				"message|request: A cart\nnext steps: Tax|claude-code" + day + "5Z",
		},
		{
			"gentleman-engram",
			"proposed|decision|Use pnpm|gentleman-engram" + day + "1Z\nproposed|fact|Ports start at 4000|gentleman-engram" + day + "2Z",
			"message|(superseded) Use yarn|gentleman-engram" + day + "3Z\nmessage|I like tabs|gentleman-engram" + day + "4Z\n" +
				"prompt|Add a cart|gentleman-engram" + day + "5Z",
		},
	} {
		t.Run(c.tool, func(t *testing.T) {
			m, store := newMemory(t), otherStore(t, c.tool)
			before, _ := os.ReadFile(store)
			for range 2 {
				m.importFrom(c.tool, store, "--from-project", "shop")
				m.expect(c.notes, notes)
				m.expect(c.events, events)
			}
			after, _ := os.ReadFile(store)
			if beside, _ := os.ReadDir(filepath.Dir(store)); len(beside) != 1 || !bytes.Equal(before, after) {
				t.Errorf("the store was changed, or files were left beside it: %v", beside)
			}
		})
	}
}

func TestImportStoreRefusals(t *testing.T) {
	m, store := newMemory(t), otherStore(t, "engrim")
	for want, args := range map[string][]string{
		"choose one with --from-project: /src/blog, /src/shop": {"engrim", store},
		`unknown project "nope"`:                               {"engrim", store, "--from-project", "nope"},
		"run ecc import engrim":                                {"claude-mem", store},
		"not a database":                                       {"engrim", filepath.Join("testdata", "import", "engrim.sql")},
		"no such file":                                         {"engrim", store + "x"},
	} {
		out, err := exec.CommandContext(t.Context(), built(t, "ecc"), append([]string{"import", "--project-dir", m.Root}, args...)...).CombinedOutput()
		if err == nil || !strings.Contains(string(out), want) {
			t.Errorf("%q: got %q (%v), want %q", args, out, err, want)
		}
	}
	m.expect("0", "SELECT (SELECT count(*) FROM ecc_events) + (SELECT count(*) FROM ecc_notes)")
}

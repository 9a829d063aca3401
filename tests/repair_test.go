package tests

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

func TestRepairSavesWhatCanBeRead(t *testing.T) {
	const events, page = 2000, 4096
	pageOf := func(file []byte, event int) int {
		return bytes.Index(file, fmt.Appendf(nil, "Step number %d of", event)) / page * page
	}
	topPage := map[string]int{"ecc_event": 0, "ecc_term_data": 0, "ecc_session": 0, "ecc_forgotten": 0} // counted from 0
	smash := func(part []byte) { copy(part, bytes.Repeat([]byte{0xA5}, len(part))) }
	for _, c := range []struct {
		name        string
		damage      func(file []byte) []byte
		least, most int // events saved
	}{
		{"the header", func(f []byte) []byte { smash(f[:100]); return f }, events, events},
		{"the first page", func(f []byte) []byte { smash(f[:page]); return f }, events, events},
		{"a page of events", func(f []byte) []byte { smash(f[pageOf(f, 1000):][:page]); return f }, events - 60, events - 1},
		{"two pages of events", func(f []byte) []byte {
			smash(f[pageOf(f, 500):][:page])
			smash(f[pageOf(f, 1500):][:page])
			return f
		}, events - 120, events - 2},
		{"the top page of the events", func(f []byte) []byte { smash(f[topPage["ecc_event"]*page:][:page]); return f }, events, events},
		{"the search index", func(f []byte) []byte { smash(f[topPage["ecc_term_data"]*page:][:page]); return f }, events, events},
		{"the top page of what was erased", func(f []byte) []byte { smash(f[topPage["ecc_forgotten"]*page:][:page]); return f }, events, events},
		{"the sessions", func(f []byte) []byte { smash(f[topPage["ecc_session"]*page:][:page]); return f }, events, events},
		{"the end", func(f []byte) []byte { return f[:pageOf(f, 1500)] }, 1400, 1500},
		{"everything", func(f []byte) []byte { smash(f); return f }, 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := newMemory(t)
			t.Setenv("PATH", built(t, ".")+string(os.PathListSeparator)+os.Getenv("PATH"))
			m.text(`SELECT ecc_approve(?)`, m.text(`SELECT ecc_remember('rule', 'Prices are whole cents') ->> 'id'`))
			rule := m.text(`SELECT id FROM ecc_notes`)
			m.text(`SELECT ecc_remember('fact', 'The staging database is shared', json_object('links', json_object('because', ?)))`, rule)
			m.text(`SELECT ecc_reject(ecc_remember('rule', 'Deploy by hand') ->> 'id', 'too slow')`)
			m.text(`SELECT ecc_update(?, '{"tags": ["money"]}')`, rule)
			m.text(`SELECT ecc_set_version('3.1')`)
			const mine = `CREATE TABLE mine (name TEXT PRIMARY KEY, born DATE); INSERT INTO mine VALUES ('x', '2020-02-02')`
			if _, err := m.ExecContext(t.Context(), mine); err != nil {
				t.Fatal(err)
			}
			const private = `{"kind": "prompt", "text": "Something private", "session": "s", "key": "private"}`
			m.text(`SELECT ecc_forget(?)`, m.text(`SELECT ecc_capture(?)`, private))
			m.text(`SELECT ecc_capture(json_group_array(json_object('kind', 'prompt', 'session', 'gone', 'text', 'Part ' || n)))
				FROM (WITH RECURSIVE up(n) AS (VALUES (1) UNION SELECT n + 1 FROM up WHERE n < 100) SELECT n FROM up)`)
			m.text(`SELECT ecc_forget('gone')`)
			var batch []string
			for i := range events {
				batch = append(batch, eccsql.Options{"kind": "reply", "session": "s", "text": fmt.Sprintf("Step number %d of the plan", i)}.String())
			}
			m.text(`SELECT ecc_capture(?)`, "["+strings.Join(batch, ",")+"]")
			if _, err := m.ExecContext(t.Context(), "VACUUM"); err != nil { // No page is where a new database has it.
				t.Fatal(err)
			}
			for name := range topPage {
				topPage[name], _ = strconv.Atoi(m.text(`SELECT rootpage - 1 FROM sqlite_schema WHERE name = ?`, name))
			}
			records := map[string]string{}
			for _, table := range []string{"ecc_notes", "ecc_audit", "ecc_edges", "ecc_note_change", "ecc_release", "mine"} {
				records[table] = m.dump(table)
			}
			m.Close()

			path := m.Path(project.DatabaseFile)
			file, err := os.ReadFile(path)
			if err == nil {
				file = c.damage(file)
				err = os.WriteFile(path, file, 0o600)
			}
			if err != nil {
				t.Fatal(err)
			}
			doctor := func(flags ...string) ([]byte, error) {
				return exec.CommandContext(t.Context(), built(t, "ecc"), append([]string{"doctor", "--project-dir", m.Root}, flags...)...).CombinedOutput()
			}
			if out, err := doctor(); err == nil || !bytes.Contains(out, []byte("fix: ecc doctor --repair")) {
				t.Fatalf("doctor missed the damage:\n%s", out)
			}
			if out, err := doctor("--repair"); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}

			kept, _ := filepath.Glob(path + ".damaged-*Z")
			if data, err := os.ReadFile(strings.Join(kept, "")); err != nil || !bytes.Equal(data, file) {
				t.Errorf("the damaged file is not kept as it was: %v, %v", kept, err)
			}
			m.DB = eccsql.Open(path, eccsql.DefaultWait)
			defer m.Close()
			if saved, _ := strconv.Atoi(m.text(`SELECT count(*) FROM ecc_events`)); saved < c.least || saved > c.most {
				t.Errorf("saved %d events, want %d to %d", saved, c.least, c.most)
			}
			m.expect("Prices are whole cents", `SELECT summary FROM ecc_notes WHERE status = 'approved'`)
			if c.least > events*9/10 { // The tables that follow the events are there.
				for table, before := range records {
					if after := m.dump(table); after != before {
						t.Errorf("%s\n got: %s\nwant: %s", table, after, before)
					}
				}
				m.expect("", `SELECT ecc_capture(?)`, private)
				m.expect("Step number 1234 of the plan", `SELECT text FROM ecc_recall('step 1234') LIMIT 1`)
				m.expect("1", `SELECT events = (SELECT count(*) FROM ecc_events) FROM ecc_sessions`)
			}

			m.text(`SELECT ecc_forget(?)`, rule)
			if left, _ := filepath.Glob(path + ".damaged-*"); len(left) > 0 {
				t.Errorf("an erasure left %v", left)
			}
		})
	}
}

// dump returns all rows of a table or view as text.
func (m memory) dump(table string) string {
	m.t.Helper()
	_, rows, err := eccsql.Rows(m.t.Context(), m.DB, "SELECT * FROM "+table+" ORDER BY 1, 2")
	if err != nil || len(rows) == 0 {
		m.t.Fatalf("%s has %d rows: %v", table, len(rows), err)
	}
	return fmt.Sprint(rows)
}

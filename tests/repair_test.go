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
	smash := func(part []byte) { copy(part, bytes.Repeat([]byte{0xA5}, len(part))) }
	for _, c := range []struct {
		name        string
		damage      func(file []byte) []byte
		least, most int // events saved
	}{
		{"the header", func(f []byte) []byte { smash(f[:100]); return f }, events, events},
		{"the first page", func(f []byte) []byte { smash(f[:page]); return f }, events, events},
		{"a page of events", func(f []byte) []byte { smash(f[pageOf(f, 1000):][:page]); return f }, events - 60, events - 1},
		{"the end", func(f []byte) []byte { return f[:pageOf(f, 1500)] }, 1400, 1500},
		{"everything", func(f []byte) []byte { smash(f); return f }, 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := newMemory(t)
			t.Setenv("PATH", built(t, ".")+string(os.PathListSeparator)+os.Getenv("PATH"))
			m.text(`SELECT ecc_approve(?)`, m.text(`SELECT ecc_remember('rule', 'Prices are whole cents') ->> 'id'`))
			m.text(`SELECT ecc_remember('fact', 'The staging database is shared')`)
			const private = `{"kind": "prompt", "text": "Something private", "session": "s", "key": "private"}`
			m.text(`SELECT ecc_forget(?)`, m.text(`SELECT ecc_capture(?)`, private))
			var batch []string
			for i := range events {
				batch = append(batch, eccsql.Options{"kind": "reply", "session": "s", "text": fmt.Sprintf("Step number %d of the plan", i)}.String())
			}
			m.text(`SELECT ecc_capture(?)`, "["+strings.Join(batch, ",")+"]")
			if _, err := m.ExecContext(t.Context(), "VACUUM"); err != nil { // No page is where a new database has it.
				t.Fatal(err)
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
				m.expect("The staging database is shared", `SELECT summary FROM ecc_notes WHERE status = 'proposed'`)
				m.expect("", `SELECT ecc_capture(?)`, private)
			}
		})
	}
}

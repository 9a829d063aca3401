//go:build ui

// Package ui tests the page of the built ecc in headless Chromium. Run `make test-ui`.
package ui

import (
	"bufio"
	"bytes"
	"cmp"
	"database/sql"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ecc/internal/project"
	eccsql "ecc/sql"

	_ "ecc/tests/person" // It approves as one.
)

type object = map[string]any

// A site is a new project, with its database open in this process as a hook's or an assistant's would be.
type site struct {
	t   testing.TB
	dir string
	db  *sql.DB
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSite(t testing.TB) site { return siteIn(t, t.TempDir()) }

func siteIn(t testing.TB, parent string) site {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "ECC_MODELS_DIR"} {
		t.Setenv(name, home)
	}
	dir := filepath.Join(parent, "bookshop")
	must(t, os.MkdirAll(dir, 0o700))
	p, _, err := project.Find(dir)
	must(t, err)
	db, err := eccsql.Create(p)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return site{t, dir, db}
}

// sql returns the one value that a query selects. An argument that is not text is passed as JSON.
func (s site) sql(query string, args ...any) string {
	s.t.Helper()
	for i, arg := range args {
		if _, isText := arg.(string); !isText {
			encoded, err := json.Marshal(arg)
			must(s.t, err)
			args[i] = string(encoded)
		}
	}
	value, err := eccsql.Text(s.t.Context(), s.db, query, args...)
	must(s.t, err)
	return value
}

func (s site) propose(noteType, summary string, options object) string {
	s.t.Helper()
	if options == nil {
		options = object{}
	}
	return s.sql("SELECT ecc_remember(?, ?, ?) ->> 'id'", noteType, summary, options)
}

func (s site) approved(noteType, summary string, options object) string {
	s.t.Helper()
	return s.sql("SELECT ecc_approve(?) ->> 'id'", s.propose(noteType, summary, options))
}

// expect waits until a column of a note has a value.
func (s site) expect(id, column, want string) {
	s.t.Helper()
	eventually(s.t, column+" of "+id+" to be "+want, func() (string, bool) {
		got := s.sql("SELECT "+column+" FROM ecc_notes WHERE id = ?", id)
		return got, got == want
	})
}

func (s site) write(name, content string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	must(s.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(s.t, os.WriteFile(path, []byte(content), 0o600))
}

// noteFile returns the path and the text of the only approved note's file.
func (s site) noteFile() (path, text string) {
	s.t.Helper()
	var found []string
	must(s.t, filepath.WalkDir(filepath.Join(s.dir, ".engram-cc", "memory"), func(path string, _ os.DirEntry, err error) error {
		if strings.HasSuffix(path, ".md") {
			found = append(found, path)
		}
		return err
	}))
	if len(found) != 1 {
		s.t.Fatalf("want one note file, found %q", found)
	}
	content, err := os.ReadFile(found[0])
	must(s.t, err)
	return found[0], string(content)
}

// editFile changes the only approved note's file, as a person's editor would.
func (s site) editFile(old, edited string) {
	s.t.Helper()
	path, text := s.noteFile()
	if !strings.Contains(text, old) {
		s.t.Fatalf("the file lacks %q:\n%s", old, text)
	}
	must(s.t, os.WriteFile(path, []byte(strings.Replace(text, old, edited, 1)), 0o600))
}

// hook runs the built hook as Claude Code does.
func (s site) hook(event string, payload object) {
	s.t.Helper()
	payload["session_id"] = cmp.Or[any](payload["session_id"], "live")
	payload["cwd"], payload["hook_event_name"] = s.dir, event
	hook := exec.Command(s.ecc().Path+"-hook", "claude-code", event)
	hook.Dir, hook.Stdin = s.dir, strings.NewReader(s.sql("SELECT ?", payload))
	must(s.t, hook.Run())
}

func (s site) ecc(args ...string) *exec.Cmd {
	program, err := filepath.Abs("../../build/ecc")
	must(s.t, err)
	return exec.Command(program, append(args, "--project-dir", s.dir)...)
}

// serve starts ecc ui, and returns its address, its process and a function that interrupts it. It must then exit with 0.
func (s site) serve() (address string, pid int, stop func()) {
	s.t.Helper()
	server := s.ecc("ui", "--no-open")
	var stderr bytes.Buffer
	server.Stderr = &stderr
	stdout, err := server.StdoutPipe()
	must(s.t, err)
	must(s.t, server.Start())
	stop = func() {
		if server.ProcessState != nil {
			return
		}
		must(s.t, server.Process.Signal(os.Interrupt))
		if err := server.Wait(); err != nil {
			s.t.Errorf("ecc ui: %v\n%s", err, &stderr)
		}
	}
	s.t.Cleanup(stop)
	address, err = bufio.NewReader(stdout).ReadString('\n')
	must(s.t, err)
	return strings.TrimSpace(address), server.Process.Pid, stop
}

package tests

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ecc/internal/project"
)

const hookPrompt = `{"session_id":"s","prompt":"Add a cart total"}`

func TestHookLogsBadInputAndExitsZero(t *testing.T) {
	m := newMemory(t)
	for _, c := range []struct{ args, payload, cause string }{
		{"claude-code Stop", `{"session_id":`, "unexpected EOF"},
		{"claude-code Stop", ``, "standard input: EOF"},
		{"claude-code Stop", `[1]`, "not a JSON object"},
		{"claude-code Stop", strings.Repeat("[", 1<<20), "max depth"},
		{"claude-code Nope", `{}`, `unknown event "Nope"`},
		{"claude-cod Stop", `{}`, "did you mean claude-code?"},
		{"--bogus claude-code Stop", `{}`, "usage:"},
	} {
		before := m.hookFailures()
		reply := m.hookFrom(strings.NewReader(c.payload), strings.Fields(c.args)...)
		if logged := strings.TrimPrefix(m.hookFailures(), before); reply != "" || !strings.Contains(logged, c.cause) {
			t.Errorf("%s: printed %q and logged %q, want %q", c.args, reply, logged, c.cause)
		}
	}
	m.expect("0", "SELECT count(*) FROM ecc_events")
}

func TestHookDoesNotWaitForThePipeToClose(t *testing.T) {
	m := newMemory(t)
	for _, payload := range []string{"\ufeff" + hookPrompt, ""} {
		stdin, open, err := os.Pipe()
		if err == nil {
			_, err = open.WriteString(payload)
		}
		if err != nil {
			t.Fatal(err)
		}
		m.hookFrom(stdin, "claude-code", "UserPromptSubmit")
		if gaveUp := strings.Contains(m.hookFailures(), "nothing complete had arrived"); gaveUp != (payload == "") {
			t.Errorf("given %q, it logged %q", payload, m.hookFailures())
		}
		if err := errors.Join(stdin.Close(), open.Close()); err != nil {
			t.Fatal(err)
		}
	}
	m.expect("Add a cart total", "SELECT text FROM ecc_events")
}

// A hook that waited for this lock would reach its deadline, and log that.
func TestHookStoresLaterWhenTheLockIsHeld(t *testing.T) {
	m := newMemory(t)
	m.sendHook("claude-code", "UserPromptSubmit", hookPrompt)
	if _, err := m.ExecContext(t.Context(), "BEGIN IMMEDIATE"); err != nil {
		t.Fatal(err)
	}
	m.sendHook("claude-code", "UserPromptSubmit", `{"session_id":"s","prompt":"ok"}`)
	m.sendHook("claude-code", "Stop", `{"session_id":"s"}`)
	m.sendHook("claude-code", "Stop", `{"session_id":"new"}`)
	if brief := m.sendHook("claude-code", "SessionStart", `{"session_id":"t"}`); !strings.Contains(brief, "Add a cart total") {
		t.Errorf("under the lock the brief was %q", brief)
	}
	if _, err := m.ExecContext(t.Context(), "COMMIT"); err != nil {
		t.Fatal(err)
	}
	m.sendHook("claude-code", "SessionEnd", `{"session_id":"t"}`)
	m.expect("prompt,prompt,stop,stop,start,end", "SELECT group_concat(kind) FROM (SELECT kind FROM ecc_events ORDER BY seq)")
	if log := m.hookFailures(); log != "" {
		t.Errorf("failures were logged:\n%s", log)
	}
}

func TestHookSurvivesACorruptDatabase(t *testing.T) {
	m := newMemory(t)
	if err := errors.Join(m.Close(), os.WriteFile(m.Path(project.DatabaseFile), []byte(strings.Repeat("junk", 2048)), 0o600)); err != nil {
		t.Fatal(err)
	}
	if reply := m.sendHook("cursor", "beforeSubmitPrompt", hookPrompt); reply != "{\"continue\":true}\n" {
		t.Errorf("it replied %q", reply)
	}
	if log := m.hookFailures(); !strings.Contains(log, "not a database") {
		t.Errorf("it logged %q", log)
	}
}

func TestHookBriefsThoughAnotherCallFails(t *testing.T) {
	m := newMemory(t)
	m.sendHook("claude-code", "UserPromptSubmit", hookPrompt)
	// This breaks the capture, and with it the statement that the brief is in.
	if err := os.Mkdir(m.Path(project.IgnoreFile), 0o700); err != nil {
		t.Fatal(err)
	}
	if brief := m.sendHook("claude-code", "SessionStart", `{"session_id":"t"}`); !strings.Contains(brief, "Add a cart total") {
		t.Errorf("the brief was %q", brief)
	}
	if log := m.hookFailures(); !strings.Contains(log, project.IgnoreFile) {
		t.Errorf("it logged %q", log)
	}
}

func TestHookWritesNothingBeforeSetup(t *testing.T) {
	m := memory{Project: &project.Project{Root: t.TempDir()}, t: t}
	cloned := m.Path(project.Folder) // As Git brings it.
	if err := os.Mkdir(cloned, 0o700); err != nil {
		t.Fatal(err)
	}
	reply := m.sendHook("claude-code", "SessionStart", hookPrompt) + m.sendHook("gemini-cli", "PreCompress", hookPrompt) +
		m.sendHook("claude-code", "Stop", "{broken")
	top, _ := filepath.Glob(m.Path("*"))
	inside, _ := filepath.Glob(filepath.Join(cloned, "*"))
	if reply != "" || len(top) != 1 || len(inside) != 0 {
		t.Errorf("it printed %q and left %q and %q", reply, top, inside)
	}
}

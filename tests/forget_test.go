package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const allWork = `SELECT coalesce(group_concat(kind || ' ' || coalesce(path, text)), '') FROM ecc_events
	WHERE kind NOT IN ('start', 'compact', 'stop', 'end') AND coalesce(path, text) IS NOT NULL`

// forgetEach erases every id that a query selects.
func (m memory) forgetEach(query string) {
	m.t.Helper()
	ids := strings.Fields(m.text("SELECT group_concat(id, ' ') FROM (" + query + ")"))
	if len(ids) == 0 {
		m.t.Fatalf("nothing to erase: %s", query)
	}
	for _, id := range ids {
		m.text("SELECT ecc_forget(?)", id)
	}
}

func TestNoTranscriptBringsBackWhatHooksStored(t *testing.T) {
	for _, s := range recordedSessions {
		// The hooks see no transcript, so that the import has events that they missed.
		replay := func(t *testing.T) (memory, string) {
			m := newMemory(t)
			transcript := m.replayHooks(s.folder, s.assistant, s.firstTurn, "in no line")
			m.replayHooks(s.folder, s.assistant, 0, "")
			return m, transcript
		}
		t.Run(s.folder+" session", func(t *testing.T) {
			m, transcript := replay(t)
			m.forgetEach("SELECT id FROM ecc_sessions")
			m.importFrom("transcript", transcript)
			m.expect("", allWork)
		})
		t.Run(s.folder+" events", func(t *testing.T) {
			m, transcript := replay(t)
			const erased = `FROM ecc_events WHERE kind IN ('prompt', 'command') AND (text LIKE 'Add a cart%' OR text LIKE 'echo runni%')`
			m.forgetEach("SELECT id " + erased)
			m.importFrom("transcript", transcript)
			m.expect("0", "SELECT count(*) "+erased)
			m.expect("1", "SELECT count(*) > 0 FROM ecc_events WHERE kind = 'edit'")
		})
	}
}

func TestAForkDoesNotBringBackItsParentsHistory(t *testing.T) {
	m := newMemory(t)
	transcript := m.replayHooks("claude-code", "claude-code", 0, "")
	m.importFrom("transcript", transcript)
	parent := m.text("SELECT session FROM ecc_events WHERE kind = 'prompt'")
	m.forgetEach("SELECT id FROM ecc_sessions")
	lines, err := os.ReadFile(transcript)
	if err != nil {
		t.Fatal(err)
	}
	fork := filepath.Join(t.TempDir(), "fork.jsonl")
	if err := os.WriteFile(fork, []byte(strings.ReplaceAll(string(lines), parent, "fork")), 0o600); err != nil {
		t.Fatal(err)
	}
	m.importFrom("transcript", fork)
	m.expect("", allWork)
}

func TestNoOtherToolBringsBackWhatWasErased(t *testing.T) {
	for _, tool := range []string{"engrim", "engram-cc", "claude-mem", "gentleman-engram"} {
		t.Run(tool, func(t *testing.T) {
			m, store := newMemory(t), otherStore(t, tool)
			m.importFrom(tool, store, "--from-project", "shop")
			m.text(`SELECT ecc_update(id, '{"summary": "Reworded since"}') FROM ecc_notes LIMIT 1`)
			m.forgetEach("SELECT id FROM ecc_notes UNION SELECT id FROM ecc_events")
			m.importFrom(tool, store, "--from-project", "shop")
			m.expect("0|0", "SELECT (SELECT count(*) FROM ecc_notes) || '|' || (SELECT count(*) FROM ecc_events)")
		})
	}
}

func TestErasingKeepsOutOnlyWhatWasErased(t *testing.T) {
	const capture = `SELECT ecc_capture(json_object('kind', 'prompt', 'session', ?, 'text', ?, 'time', ?)) IS NOT NULL`
	first, second := newMemory(t), newMemory(t)
	for _, m := range []memory{first, second} {
		m.text(`SELECT ecc_capture('{"kind": "prompt", "session": "a", "key": "1", "text": "run the tests", "time": "2025-05-01T10:00:00Z"}')`)
		m.forgetEach("SELECT id FROM ecc_sessions")
	}
	const record = "SELECT group_concat(id) FROM (SELECT id FROM ecc_forgotten ORDER BY id)"
	second.expect(first.text(record), record)
	first.expect("0", capture, "b", "run  the tests", "2025-05-01T10:00:40Z")
	first.expect("1", capture, "b", "run the tests", "2025-05-01T10:05:00Z")
	first.expect("1", capture, "b", "run the linter", "2025-05-01T10:00:00Z")
	first.expect("1", `SELECT ecc_capture('{"kind": "prompt", "session": "a", "text": "run the tests"}') IS NOT NULL`)
}

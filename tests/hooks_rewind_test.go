package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A clock gives each record of a transcript a later time.
type clock struct {
	time.Time
	step time.Duration
}

func newClock() *clock { return &clock{time.Now().Add(-10 * time.Minute), 2 * time.Second} }

// liveClock is for records that are written between two hooks.
func liveClock() *clock { return &clock{time.Now(), time.Microsecond} }

func (c *clock) next() string {
	c.Time = c.Add(c.step)
	return c.UTC().Format(time.RFC3339Nano)
}

// claudeTurn is a prompt and its reply, whose id is the turn's with an r.
func (c *clock) claudeTurn(id, parent, prompt, fields string) string {
	const record = `{"type":%q,"sessionId":"s","uuid":%q,"parentUuid":%q,"promptId":%q,"timestamp":%q,"message":{"content":%q}%s}` + "\n"
	return fmt.Sprintf(record, "user", id, parent, id, c.next(), prompt, fields) + fmt.Sprintf(record, "assistant", id+"r", id, "", c.next(), "Done "+id, fields)
}

func (c *clock) codexRecord(kind, payload string) string {
	return fmt.Sprintf(`{"timestamp":%q,"type":%q,"payload":{%s}}`+"\n", c.next(), kind, payload)
}

func (c *clock) codexTurn(id, prompt string) string {
	return c.codexRecord("event_msg", `"type":"task_started","turn_id":"`+id+`"`) +
		c.codexRecord("event_msg", `"type":"user_message","message":"`+prompt+`"`) +
		c.codexRecord("event_msg", `"type":"agent_message","message":"Done."`)
}

func (c *clock) geminiTurn(id, prompt string) string {
	const record = `{"id":%q,"timestamp":%q,"type":%q,"content":%q}` + "\n"
	return fmt.Sprintf(record, id, c.next(), "user", prompt) + fmt.Sprintf(record, id+"r", c.next(), "gemini", "Done.")
}

const (
	firstPrompt   = "Add paging to the orders list"
	rewoundPrompt = "Always use offset paging here."
	laterPrompt   = "Show the page count under the list"
	promptsSaid   = "SELECT group_concat(text, ' / ' ORDER BY seq) FROM ecc_events WHERE kind = 'prompt'"
)

func (m memory) expectRewound() {
	m.t.Helper()
	m.expect(firstPrompt+" / "+laterPrompt, promptsSaid)
	m.expect("message cancelled", "SELECT group_concat(kind || ' ' || status) FROM ecc_events WHERE text = ?", rewoundPrompt)
	m.expect("0", "SELECT count(*) FROM ecc_notes")
	if brief := m.text("SELECT ecc_brief()"); strings.Contains(brief, "offset") || !strings.Contains(brief, laterPrompt) {
		m.t.Errorf("the brief is\n%s", brief)
	}
}

func TestImportTakesBackARewoundTurn(t *testing.T) {
	c := newClock()
	for name, parts := range map[string][2]string{
		"claude-code": {c.claudeTurn("1", "", firstPrompt, "") + c.claudeTurn("2", "1r", rewoundPrompt, ""), c.claudeTurn("3", "1r", laterPrompt, "")},
		"codex": {
			c.codexRecord("session_meta", `"id":"s"`) + c.codexTurn("1", firstPrompt) + c.codexTurn("2", rewoundPrompt),
			c.codexRecord("event_msg", `"type":"thread_rolled_back","num_turns":1`) + c.codexTurn("3", laterPrompt),
		},
		"gemini-cli": {
			`{"sessionId":"s","projectHash":"0","startTime":"` + c.next() + `"}` + "\n" + c.geminiTurn("1", firstPrompt) + c.geminiTurn("2", rewoundPrompt),
			`{"$rewindTo":"2"}` + "\n" + c.geminiTurn("3", laterPrompt),
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newHookSession(t, name)
			s.log(parts[0])
			s.importFrom("transcript", s.transcript)
			s.expect("1", "SELECT count(*) FROM ecc_notes")
			s.log(parts[1])
			for range 2 {
				s.importFrom("transcript", s.transcript)
				s.expectRewound()
			}
		})
	}
}

func TestHookTakesBackARewoundTurn(t *testing.T) {
	s := newHookSession(t, "claude-code")
	for i, turn := range []struct{ parent, prompt string }{{"", firstPrompt}, {"0r", rewoundPrompt}, {"0r", laterPrompt}} {
		s.send("UserPromptSubmit", ".", fmt.Sprintf(`"prompt_id":"%d","prompt":%q`, i, turn.prompt))
		s.log(liveClock().claudeTurn(fmt.Sprint(i), turn.parent, turn.prompt, ""))
		s.send("Stop", ".", fmt.Sprintf(`"prompt_id":"%d","last_assistant_message":"Done %[1]d"`, i))
	}
	s.expectRewound()
}

func TestAForksSharedHistoryIsStoredOnce(t *testing.T) {
	const parent, turn, fork, ownTurn = "019d0001-0000-7000-8000-000000000000", "019d0002-0000-7000-8000-000000000000",
		"019d0003-0000-7000-8000-000000000000", "019d0004-0000-7000-8000-000000000000"
	c := newClock()
	inFork := strings.NewReplacer(`"sessionId":"s"`, `"sessionId":"fork"`).Replace
	for name, logs := range map[string][]string{
		"claude-code": {
			c.claudeTurn("1", "", firstPrompt, ""),
			inFork(c.claudeTurn("1", "", firstPrompt, `,"forkedFrom":{"sessionId": "s"}`) + c.claudeTurn("2", "1r", laterPrompt, "")),
		},
		"codex": {
			c.codexRecord("session_meta", `"id":"`+parent+`"`) + c.codexTurn(turn, firstPrompt),
			c.codexRecord("session_meta", `"id":"`+fork+`","forked_from_id":"`+parent+`"`) + c.codexTurn(turn, firstPrompt) + c.codexTurn(ownTurn, laterPrompt),
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMemory(t)
			for _, log := range logs {
				file := filepath.Join(t.TempDir(), "log.jsonl")
				if err := os.WriteFile(file, []byte(log), 0o600); err != nil {
					t.Fatal(err)
				}
				m.importFrom("transcript", file)
			}
			m.expect(firstPrompt+" / "+laterPrompt, promptsSaid)
			m.expect("2 2", "SELECT count(*) || ' ' || count(DISTINCT session) FROM ecc_events WHERE kind = 'reply'")
		})
	}
}

package tests

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// liveAYear captures a session of 40 events for each of the last 365 days, and returns the bytes of their text.
func (m memory) liveAYear() (bytes int) {
	random := rand.New(rand.NewPCG(1, 1))
	vocabulary := rand.NewZipf(random, 1.1, 1, 50_000)
	words := func(n int) string {
		var out strings.Builder
		for range n {
			out.WriteString("w" + strconv.FormatUint(vocabulary.Uint64()*7919, 36) + " ")
		}
		bytes += out.Len()
		return out.String()
	}
	for day := range 365 {
		var events []map[string]any
		for i := range 40 {
			events = append(events, map[string]any{
				"kind": []string{"prompt", "edit", "command", "reply"}[i%4], "text": words(60), "path": fmt.Sprint("src/", random.IntN(300), ".go"),
				"session": fmt.Sprint("day-", day), "time": time.Now().Add(time.Duration(day-365)*24*time.Hour + 12*time.Hour),
			})
		}
		batch, _ := json.Marshal(events)
		m.text("SELECT ecc_capture(?)", string(batch))
	}
	return bytes
}

func TestAYearStaysSmallAndPruningSparesNotes(t *testing.T) {
	m := newMemory(t)
	m.text(`SELECT ecc_remember('decision', 'Prices are integer cents', '{"time": "2020-01-01T00:00:00Z"}')`)
	text := m.liveAYear()
	m.expect("1", "SELECT ecc_status() ->> 'bytes' < 3 * ?", text)

	m.expect("0", "SELECT ecc_prune() ->> 'events'")
	m.expect(fmt.Sprint(335*40), `SELECT ecc_prune('{"before": "30 days ago"}') ->> 'events'`)
	m.expect("30", "SELECT count(*) FROM ecc_sessions")
	m.expect("Prices are integer cents", "SELECT text FROM ecc_recall('integer cents')")
	m.expectWhole()
}

func TestATurnsEndAppliesTheUsersRetention(t *testing.T) {
	m := newMemory(t)
	m.text(`SELECT ecc_capture('{"kind": "prompt", "session": "old", "text": "Long ago", "time": "2020-01-01T00:00:00Z"}')`)
	const prompts = "SELECT group_concat(text) FROM (SELECT text FROM ecc_events WHERE kind = 'prompt' ORDER BY seq)"
	m.sendHook("claude-code", "UserPromptSubmit", hookPrompt)
	m.sendHook("claude-code", "Stop", `{"session_id":"s"}`)
	m.expect("Long ago,Add a cart total", prompts)

	t.Setenv("XDG_CONFIG_HOME", "") // The hook is given only HOME.
	folder, _ := os.UserConfigDir()
	if err := os.MkdirAll(filepath.Join(folder, "ecc"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "ecc", "config.yaml"), []byte("retention_days: 90\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	m.sendHook("claude-code", "Stop", `{"session_id":"s"}`)
	m.expect("Add a cart total", prompts)
}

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

	"ecc/internal/project"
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

func (m memory) writeNotes(count int) {
	for i := range count {
		name := fmt.Sprintf("%s/shelf-%d.md", project.MemoryFolder, i)
		if err := m.Main().Replace(name, fmt.Appendf(nil, "# Shelf%d holds part%[1]d\n", i), 0o600); err != nil {
			m.t.Fatal(err)
		}
	}
}

func TestEachSessionStartTakesInMoreOfALargeFolder(t *testing.T) {
	const files = 1200
	m := newMemory(t)
	m.writeNotes(files)
	syncs := 0
	for known := 0; known < files; syncs++ {
		unread := m.text(`SELECT coalesce(ecc_sync('{"quick": true}') ->> 'unread', 0)`)
		before := known
		known, _ = strconv.Atoi(m.text("SELECT count(*) FROM ecc_notes WHERE status = 'approved'"))
		if known <= before || unread != strconv.Itoa(files-known) {
			t.Fatalf("a sync went from %d to %d notes, and left %s", before, known, unread)
		}
	}
	if syncs < 2 {
		t.Error("one quick sync read every file, however long that takes")
	}
}

// BenchmarkGrowth reports how much longer each job takes for one record when it has ten times as many. Near 1 is linear.
func BenchmarkGrowth(b *testing.B) {
	const few, many = 200, 2000
	const numbers = "WITH RECURSIVE up(n) AS (VALUES (1) UNION SELECT n + 1 FROM up WHERE n < ?) "
	for _, job := range []struct {
		name, statement string
		fill            func(m memory, size int)
	}{
		{"prune", `SELECT ecc_prune('{"before": "2021-01-01"}')`, func(m memory, size int) {
			m.text(numbers+`SELECT ecc_capture(json_group_array(json_object('kind', 'prompt', 'session', 's' || n, 'text', 'Add part' || n,
				'time', strftime('%Y-%m-%dT%H:%M:%SZ', iif(n % 2, '2020-01-01', '2022-01-01'), n || ' hours')))) FROM up`, size)
			m.text(numbers+`SELECT count(ecc_synthesize('s' || n, '{"tier": "tier1"}')) FROM up`, size)
		}},
		{"approve", "SELECT ecc_approve((SELECT json_group_array(id) FROM ecc_notes))", func(m memory, size int) {
			m.text(numbers+`SELECT ecc_remember(json_group_array(json_object('type', 'fact', 'summary', 'Shelf' || n || ' part' || n))) FROM up`, size)
		}},
		{"sync", "SELECT ecc_sync()", memory.writeNotes},
	} {
		b.Run(job.name, func(b *testing.B) {
			spent := map[int]time.Duration{}
			for b.Loop() {
				for _, size := range []int{few, many} {
					m := newMemory(b)
					job.fill(m, size)
					began := time.Now()
					m.text(job.statement)
					spent[size] += time.Since(began) / time.Duration(size)
				}
			}
			b.ReportMetric(float64(spent[many])/float64(spent[few]), "times-each")
		})
	}
}

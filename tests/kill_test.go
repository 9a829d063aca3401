package tests

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

var kills = flag.Int64("kills", 100, "how many writers TestKilledWritersLoseNothing kills")

const writers = 16

// write stores text through the hook or the command line, and reports whether that was acknowledged.
func (m memory) write(ctx context.Context, throughHook bool, session, text string) (acknowledged bool, complaint string) {
	command := exec.CommandContext(ctx, built(m.t, "ecc"), "capture", "message", text, "--session", session)
	if throughHook {
		command = exec.CommandContext(ctx, built(m.t, "ecc-hook"), "claude-code", "UserPromptSubmit")
		command.Stdin = strings.NewReader(fmt.Sprintf(`{"session_id":%q,"prompt_id":%q,"prompt":%q}`, session, text, text))
	}
	var stderr bytes.Buffer
	command.Dir, command.Stderr = m.Root, &stderr
	return command.Run() == nil && stderr.Len() == 0, stderr.String()
}

func (m memory) expectWhole() {
	m.t.Helper()
	m.expect("ok", "PRAGMA integrity_check")
	m.expect("1", "SELECT (SELECT count(*) FROM ecc_events) = (SELECT coalesce(sum(events), 0) FROM ecc_session)")
	index := m.text("SELECT name FROM sqlite_schema WHERE sql LIKE '%USING fts5%'")
	if _, err := m.Exec(fmt.Sprintf("INSERT INTO %[1]s (%[1]s) VALUES ('integrity-check')", index)); err != nil {
		m.t.Errorf("the search index: %v", err)
	}
}

func TestWritersStartTogetherOnAMissingFile(t *testing.T) {
	m := newMemory(t)
	m.Close()
	if err := os.Remove(m.Path(project.DatabaseFile)); err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for w := range writers {
		group.Go(func() {
			if ok, complaint := m.write(t.Context(), w%2 == 0, "s", fmt.Sprint("writer", w)); !ok {
				t.Errorf("writer %d: %s", w, complaint)
			}
		})
	}
	group.Wait()
	m.DB = eccsql.Open(m.Path(project.DatabaseFile), eccsql.DefaultWait)
	defer m.Close()
	m.text("SELECT ecc_capture('[]')") // Stores what was spooled.
	m.expect(fmt.Sprint(writers), "SELECT count(DISTINCT text) FROM ecc_events")
	m.expect("wal", "PRAGMA journal_mode")
	if info, err := os.Stat(m.Path(project.DatabaseFile)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v, %v", info.Mode(), err)
	}
}

func TestKilledWritersLoseNothing(t *testing.T) {
	m := newMemory(t)
	m.Close() // With no connection left open, the writers also recover and checkpoint the log.
	var killed atomic.Int64
	var acknowledged sync.Map
	var group sync.WaitGroup
	for w := range writers {
		group.Go(func() {
			// The time allowed follows the machine's speed, so that about half are killed, at any point of their work.
			patience := 50 * time.Millisecond
			for i := 0; killed.Load() < *kills; i++ {
				text := fmt.Sprintf("w%dn%d", w, i)
				ctx, cancel := context.WithTimeout(t.Context(), rand.N(2*patience))
				if ok, _ := m.write(ctx, w%2 == 0, fmt.Sprint("s", w), text); ok {
					acknowledged.Store(text, true)
					patience = patience * 4 / 5
				} else {
					killed.Add(1)
					patience = patience * 5 / 4
				}
				cancel()
			}
		})
	}
	group.Wait()
	m.DB = eccsql.Open(m.Path(project.DatabaseFile), eccsql.DefaultWait)
	defer m.Close()
	for range 1 + *kills/100 {
		m.text("SELECT ecc_capture('[]')")
	}
	checked := 0
	for text := range acknowledged.Range {
		m.expect("1 1", "SELECT (SELECT count(*) FROM ecc_events WHERE text = ?1) || ' ' || (SELECT count(*) FROM ecc_recall(?1) WHERE text = ?1)", text)
		checked++
	}
	if checked == 0 {
		t.Error("no write was acknowledged")
	}
	m.expect("0", "SELECT count(*) - count(DISTINCT text) FROM ecc_events")
	m.expectWhole()
	t.Logf("%d kills, %d acknowledged writes", killed.Load(), checked)
}

func TestABackupDuringWritesIsWhole(t *testing.T) {
	m := newMemory(t)
	ctx, stop := context.WithCancel(t.Context())
	var group sync.WaitGroup
	for w := range 4 {
		group.Go(func() {
			for i := 0; ctx.Err() == nil; i++ {
				m.write(t.Context(), true, "s", fmt.Sprintf("w%dn%d", w, i))
			}
		})
	}
	defer group.Wait()
	defer stop()
	for i := range 5 {
		id := m.text("SELECT ecc_capture('message', 'before the backup')")
		path := filepath.Join(t.TempDir(), fmt.Sprint("copy ", i))
		if out, err := exec.CommandContext(ctx, built(t, "ecc"), "backup", path, "--project-dir", m.Root).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		backup := memory{DB: eccsql.Open(path, eccsql.DefaultWait), t: t}
		backup.expect("1", "SELECT count(*) FROM ecc_events WHERE id = ?", id)
		backup.expect("wal", "PRAGMA journal_mode")
		backup.expectWhole()
		backup.Close()
	}
}

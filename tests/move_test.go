package tests

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// releasedProject returns a Git project as the first release left it, and the number of its events.
func releasedProject(t *testing.T) (m memory, events string) {
	t.Helper()
	m = newMemory(t)
	m.Close()
	archive, err := zip.OpenReader(fixture(1))
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	m.Project = &project.Project{Root: t.TempDir()}
	if err := errors.Join(os.CopyFS(m.Root, archive), exec.CommandContext(t.Context(), "git", "init", "-q", m.Root).Run()); err != nil {
		t.Fatal(err)
	}
	m.DB = eccsql.Open(m.Path(project.DatabaseFile), time.Second)
	defer m.Close()
	return m, m.text("SELECT count(*) FROM ecc_events")
}

// expectMoved opens the project, and wants one whole database, in Git's folder, with the given texts once each.
func (m memory) expectMoved(earlier string, texts ...string) {
	m.t.Helper()
	var err error
	if m.DB, err = eccsql.OpenFound(m.Project, eccsql.DefaultWait); err != nil {
		m.t.Fatal(err)
	}
	defer m.Close()
	m.text("SELECT ecc_capture('[]')") // Stores what was spooled.
	m.expect(earlier, "SELECT count(*) FROM ecc_events WHERE session IS NOT 'meanwhile'")
	for _, text := range texts {
		m.expect("1", "SELECT count(*) FROM ecc_events WHERE text = ?", text)
	}
	m.expect("wal", "PRAGMA journal_mode")
	m.expectWhole()
	_, err = os.Readlink(m.Path(project.DatabaseFile))
	left := m.Main().InWorktree().Glob("ecc.db?*")
	if replaced := m.Private().Glob(project.ReplacedPrefix + "*"); err != nil || len(left)+len(replaced) > 0 {
		m.t.Errorf("the link: %v; left in the worktree: %q; set aside: %q", err, left, replaced)
	}
}

func TestAMoveAmongKilledWritersLosesNothing(t *testing.T) {
	patience := 50 * time.Millisecond // It follows the machine's speed, so that about half are killed.
	checked := 0
	for range *kills / 10 {
		m, earlier := releasedProject(t)
		var (
			group        sync.WaitGroup
			mu           sync.Mutex
			acknowledged []string
		)
		const writers, turns = 4, 4
		for w := range writers {
			group.Go(func() {
				for i := range turns {
					text := fmt.Sprintf("w%dn%d", w, i)
					ctx, cancel := context.WithTimeout(t.Context(), rand.N(2*patience))
					ok, complaint := m.write(ctx, w%2 == 0, "meanwhile", text)
					cancel()
					if complaint != "" {
						t.Errorf("%s: %s", text, complaint)
					}
					mu.Lock()
					if ok {
						acknowledged = append(acknowledged, text)
					}
					mu.Unlock()
				}
			})
		}
		group.Wait()
		m.expectMoved(earlier, acknowledged...)
		checked += len(acknowledged)
		if len(acknowledged) < writers*turns/2 {
			patience = patience * 3 / 2
		} else {
			patience = patience * 2 / 3
		}
	}
	if checked == 0 {
		t.Error("no write was acknowledged")
	}
}

func TestADatabaseInUseIsUsedWhereItIs(t *testing.T) {
	m, earlier := releasedProject(t)
	m.DB = eccsql.Open(m.Path(project.DatabaseFile), time.Second)
	m.text("SELECT count(*) FROM ecc_events")
	if ok, complaint := m.write(t.Context(), true, "meanwhile", "from a hook"); !ok {
		t.Fatal(complaint)
	}
	m.expect("1", "SELECT count(*) FROM ecc_events WHERE text = 'from a hook'")
	m.text(`SELECT ecc_capture('{"kind": "message", "text": "from the holder", "session": "meanwhile"}')`)
	m.Close()
	m.expectMoved(earlier, "from a hook", "from the holder")
}

// The shell opens its file at once, and reads it only for the first statement.
func TestAProgramThatOpenedTheOldFileCannotWriteToIt(t *testing.T) {
	m, earlier := releasedProject(t)
	shell := exec.CommandContext(t.Context(), "sqlite3", m.Path(project.DatabaseFile),
		".open '"+m.Path(project.DatabaseFile)+"'", ".system "+built(t, "ecc")+" path", "CREATE TABLE mine (x)")
	shell.Dir = m.Root
	if out, err := shell.CombinedOutput(); err == nil {
		t.Errorf("the write was accepted, and is lost: %s", out)
	}
	m.expectMoved(earlier)
}

func TestAHookSpoolsWhileTheDatabaseIsMoved(t *testing.T) {
	m, earlier := releasedProject(t)
	lock := flock.New(m.Private().Path(project.Database + ".lock"))
	if err := errors.Join(os.Mkdir(m.Private().Path(""), 0o700), lock.Lock()); err != nil {
		t.Fatal(err)
	}
	if ok, complaint := m.write(t.Context(), true, "meanwhile", "during the move"); !ok {
		t.Error(complaint)
	}
	lock.Close()
	m.expectMoved(earlier, "during the move")
}

func TestAHookLeavesALargeDatabaseForACommandToMove(t *testing.T) {
	m, earlier := releasedProject(t)
	db := eccsql.Open(m.Path(project.DatabaseFile), time.Second)
	_, err := db.ExecContext(t.Context(), "CREATE TABLE ballast AS SELECT zeroblob(33 << 20)")
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	if ok, complaint := m.write(t.Context(), true, "meanwhile", "before the move"); !ok || len(m.Strays()) != 1 {
		t.Errorf("%q is in the worktree, and the hook said %q", m.Strays(), complaint)
	}
	m.expectMoved(earlier, "before the move")
}

package store_test

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ecc/core/store"
	eccsql "ecc/sql"
)

// stored returns a database with one event in today's format.
func stored(t *testing.T) (*sql.DB, string) {
	path := filepath.Join(t.TempDir(), "any.db")
	db := eccsql.Open(path, time.Second)
	t.Cleanup(func() { db.Close() })
	if _, err := eccsql.Text(t.Context(), db, "SELECT ecc_capture('prompt', 'kept')"); err != nil {
		t.Fatal(err)
	}
	return db, path
}

func state(t *testing.T, db *sql.DB) string {
	got, err := eccsql.Text(t.Context(), db, "SELECT (SELECT value FROM ecc_meta WHERE key = 'format') || ' ' || group_concat(text) FROM ecc_events")
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func shout(db *store.DB) error { return db.Exec("UPDATE ecc_event SET text = upper(text) || '!'", nil) }

func TestMigrationsRunOnceAndInOrder(t *testing.T) {
	db, _ := stored(t)
	store.Release(t, shout)
	store.Release(t, func(db *store.DB) error { return db.Exec("UPDATE ecc_event SET text = text || 'x'", nil) })
	for range 2 {
		if _, err := eccsql.Text(t.Context(), db, "SELECT ecc_status()"); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := state(t, db), fmt.Sprint(store.Format(), " KEPT!x"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFailedMigrationLeavesTheOldFormatWhole(t *testing.T) {
	for cause, fail := range map[string]func(*store.DB) error{
		"no room":        func(*store.DB) error { return errors.New("no room") },
		"internal error": func(*store.DB) error { panic("bug") },
	} {
		t.Run(cause, func(t *testing.T) {
			db, _ := stored(t)
			before := state(t, db)
			store.Release(t, shout)
			store.Release(t, fail)
			if _, err := eccsql.Text(t.Context(), db, "SELECT ecc_capture('prompt', 'new')"); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("got the error %v", err)
			}
			if got := state(t, db); got != before {
				t.Errorf("got %q, want %q", got, before)
			}
		})
	}
}

func TestAKillDuringAMigrationLeavesTheOldFormatWhole(t *testing.T) {
	if path := os.Getenv("MIGRATE_AND_DIE"); path != "" {
		store.Release(t, func(db *store.DB) error { // So much that SQLite must write to the file before the commit.
			return db.Exec("UPDATE ecc_event SET text = hex(zeroblob(10000000))", nil)
		})
		store.Release(t, func(*store.DB) error { os.Exit(9); return nil })
		_, err := eccsql.Text(t.Context(), eccsql.Open(path, time.Second), "SELECT ecc_status()")
		t.Fatal(err)
	}
	db, path := stored(t)
	before := state(t, db)
	child := exec.Command(os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), "MIGRATE_AND_DIE="+path)
	if out, _ := child.CombinedOutput(); child.ProcessState.ExitCode() != 9 {
		t.Fatalf("the migration did not run: %s", out)
	}
	if got := state(t, db); got != before {
		t.Errorf("got %.80q, want %q", got, before)
	}
}

func TestANewerFormatIsRefusedAndLeftAlone(t *testing.T) {
	db, path := stored(t)
	if _, err := db.Exec("UPDATE ecc_meta SET value = 99 WHERE key = 'format'"); err != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadFile(path)
	_, err := eccsql.Text(t.Context(), db, "SELECT ecc_capture('prompt', 'new')")
	if want := fmt.Sprintf("format 99, and this ecc knows only up to format %d", store.Format()); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v", err)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the file changed")
	}
}

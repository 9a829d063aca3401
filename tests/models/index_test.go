//go:build models

package models

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"ecc/core/event"
	eccsql "ecc/sql"

	_ "ecc/tests/person" // It approves as one.
)

// many is more vectors than recall measures one by one, so it goes through their sketches.
const many = 7000

// crowded returns the path of a database of many events, none embedded. Only the static model is installed.
func crowded(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "static"), os.DirFS(built(t, "models/static"))); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ECC_MODELS_DIR", dir)
	path := filepath.Join(dir, "memory.db")
	selectOne(t, connect(t, path), `
		WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
		SELECT ecc_capture(json_group_array(json_object('kind', 'message', 'key', '' || i,
		  'text', iif(i = 4321, 'The puppy barked', 'Compiled module ' || i)))) FROM n`, many)
	return path
}

func connect(t *testing.T, path string) *sql.DB {
	t.Helper()
	db := eccsql.Open(path, patience)
	t.Cleanup(func() { db.Close() })
	selectOne(t, db, "PRAGMA journal_mode = WAL")
	return db
}

func selectOne(t *testing.T, db *sql.DB, query string, args ...any) string {
	t.Helper()
	value, err := eccsql.Text(t.Context(), db, query, args...)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return value
}

func TestInterruptedAndRacingIndexersEmbedEachRecordOnce(t *testing.T) {
	path := crowded(t)
	db := connect(t, path)

	ctx, interrupt := context.WithCancel(t.Context())
	var indexers sync.WaitGroup
	errs := make([]error, 2)
	first, second := connect(t, path), connect(t, path)
	indexers.Go(func() { _, _ = eccsql.Text(ctx, first, "SELECT ecc_index()") })
	eventually(func() bool { return selectOne(t, db, "SELECT count(*) FROM ecc_vector") != "0" })
	interrupt()
	indexers.Wait()

	for i, indexer := range []*sql.DB{first, second} {
		indexers.Go(func() { _, errs[i] = eccsql.Text(t.Context(), indexer, "SELECT ecc_index()") })
	}
	indexers.Wait()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
	if selectOne(t, db, "SELECT count(*) = ?1 AND count(DISTINCT doc) = ?1 FROM ecc_vector", many) != "1" {
		t.Errorf("%s vectors for %d events", selectOne(t, db, "SELECT count(*) FROM ecc_vector"), many)
	}
	if got := selectOne(t, db, "SELECT key FROM ecc_recall('dog')"); got != "4321" {
		t.Errorf("a dog finds the event %q, want the puppy", got)
	}
}

func TestIndexEmbedsWhatWasSaidNewestFirst(t *testing.T) {
	t.Setenv("ECC_MODELS_DIR", built(t, "models"))
	t.Setenv("ECC_ONNX_RUNTIME", built(t, "."))
	db := connect(t, filepath.Join(t.TempDir(), "memory.db"))
	// Imports arrive in any order, so the times jump about. Every third event is a command.
	selectOne(t, db, `
		WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300)
		SELECT ecc_capture(json_group_array(json_object('kind', iif(i % 3, 'reply', 'command'), 'text', 'step ' || i,
		  'time', strftime('%Y-%m-%dT%H:%M:%SZ', '2025-01-01', (i * 37 % 301) || ' hours')))) FROM n`)
	if got := selectOne(t, db, "SELECT ecc_index() ->> 'embedded'"); got != "200" {
		t.Errorf("%s records were embedded, want the 200 replies", got)
	}
	times := strings.Split(selectOne(t, db, `SELECT group_concat(time, ',' ORDER BY v.id DESC)
		FROM ecc_vector v JOIN ecc_events ON seq = doc WHERE tier = 'semantic' AND kind = 'reply'`), ",")
	if len(times) != 200 || !slices.IsSorted(times) {
		t.Errorf("from the last vector to the first, the times are %v", times)
	}

	selectOne(t, db, `SELECT ecc_capture('{"kind": "reply", "text": "imported late", "time": "2020-01-01T00:00:00Z"}')`)
	if got := selectOne(t, db, "SELECT ecc_index() ->> 'embedded'"); got != "1" {
		t.Errorf("%s records were embedded after an old one arrived", got)
	}
}

func TestEveryKindThatIsNoToolsIsEmbedded(t *testing.T) {
	t.Setenv("ECC_MODELS_DIR", built(t, "models"))
	t.Setenv("ECC_ONNX_RUNTIME", built(t, "."))
	db := connect(t, filepath.Join(t.TempDir(), "memory.db"))
	for _, kind := range event.Kinds {
		selectOne(t, db, "SELECT ecc_capture(json_object('kind', ?1, 'text', 'some ' || ?1, 'key', 'abc' || length(?1) || ?1))", kind)
		e := event.Event{Kind: kind}
		want := !e.IsTool() && !e.IsMoment()
		if got := selectOne(t, db, "SELECT ecc_index() ->> 'embedded'") != "0"; got != want {
			t.Errorf("a %s is embedded: %t, want %t", kind, got, want)
		}
	}
}

func TestAForgottenEventLeavesNoVector(t *testing.T) {
	path := crowded(t)
	db := connect(t, path)
	selectOne(t, db, "SELECT ecc_index()")
	traces := []string{
		selectOne(t, db, "SELECT hex(vector) FROM ecc_vector WHERE doc = 4321"),
		selectOne(t, db, "SELECT hex(bits) FROM ecc_sketch WHERE rowid = (SELECT id FROM ecc_vector WHERE doc = 4321)"),
	}
	selectOne(t, db, "SELECT ecc_forget(?)", selectOne(t, db, "SELECT id FROM ecc_events WHERE key = '4321'"))
	db.Close()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, trace := range traces {
		if raw, _ := hex.DecodeString(trace); bytes.Contains(file, raw) {
			t.Errorf("the file still holds %.20s…", trace)
		}
	}
}

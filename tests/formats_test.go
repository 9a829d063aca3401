package tests

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecc/core/store"
	"ecc/internal/project"
	eccsql "ecc/sql"
)

var record = flag.Bool("record", false, "write the fixture of today's format, if there is none")

// An answer is what a query gave when its fixture was recorded.
type answer struct{ Query, Rows string }

const answersFile = "answers.json"

func fixture(format int) string { return fmt.Sprintf("testdata/formats/%d.zip", format) }

// A fixture is a whole project as one release stored it. It is never recorded again.
func TestEveryFormatOpensWhole(t *testing.T) {
	if _, err := os.Stat(fixture(store.Format())); err != nil && *record {
		recordFixture(t)
	}
	fresh := newMemory(t)
	for format := 1; format <= store.Format(); format++ {
		m, answers := openFixture(t, format)
		for _, a := range answers {
			if got := m.rows(a.Query); got != a.Rows {
				t.Errorf("format %d: %s\n got: %s\nwant: %s", format, a.Query, got, a.Rows)
			}
		}
		want, got := fresh.shape(), m.shape()
		for name := range maps.Keys(want) {
			if got[name] != want[name] {
				t.Errorf("format %d: %s differs from schema.sql, which needs a migration\n got: %s\nwant: %s", format, name, got[name], want[name])
			}
		}
		if len(got) != len(want) {
			t.Errorf("format %d has %v, and schema.sql %v", format, slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
		}
		m.expectWhole()
	}
}

// shape describes each object of the schema: a table by its columns, and anything else by its definition.
func (m memory) shape() map[string]string {
	_, rows, err := eccsql.Rows(m.t.Context(), m.DB, `
		SELECT name, iif(type <> 'table' OR sql LIKE 'CREATE VIRTUAL%', coalesce(sql, ''), (
		  SELECT group_concat(printf('%s %s %d %s %d', c.name, c.type, c."notnull", c.dflt_value, c.pk), ', ')
		  FROM pragma_table_xinfo(s.name) AS c
		) || (SELECT printf(' %d %d', wr, strict) FROM pragma_table_list(s.name)))
		FROM sqlite_schema AS s`)
	if err != nil || len(rows) == 0 {
		m.t.Fatalf("read the schema: %v", err)
	}
	shape := map[string]string{}
	for _, row := range rows {
		shape[fmt.Sprint(row[0])] = strings.Join(strings.Fields(fmt.Sprint(row[1])), " ")
	}
	return shape
}

func (m memory) rows(query string) string {
	m.t.Helper()
	_, rows, err := eccsql.Rows(m.t.Context(), m.DB, query)
	if err != nil {
		m.t.Fatalf("%s: %v", query, err)
	}
	return fmt.Sprint(rows)
}

func openFixture(t *testing.T, format int) (m memory, answers []answer) {
	archive, err := zip.OpenReader(fixture(format))
	if err != nil {
		t.Fatalf("%v (run go test ./tests -run %s -record)", err, t.Name())
	}
	defer archive.Close()
	p := &project.Project{Root: t.TempDir()}
	copyErr := os.CopyFS(p.Root, archive)
	recorded, readErr := os.ReadFile(p.Path(answersFile))
	db, openErr := eccsql.OpenFound(p, eccsql.DefaultWait)
	if err := errors.Join(copyErr, readErr, openErr, json.Unmarshal(recorded, &answers)); err != nil || len(answers) == 0 {
		t.Fatalf("format %d has %d answers: %v", format, len(answers), err)
	}
	t.Cleanup(func() { db.Close() })
	return memory{db, p, t}, answers
}

func recordFixture(t *testing.T) {
	m := newMemory(t)
	fill, fillErr := os.ReadFile("testdata/formats/fill.sql")
	ask, askErr := os.ReadFile("testdata/formats/ask.sql")
	for _, query := range eccsql.Statements(string(fill)) {
		m.rows(query)
	}
	var answers []answer
	for _, query := range eccsql.Statements(string(ask)) {
		answers = append(answers, answer{query, m.rows(query)})
	}
	recorded, _ := json.MarshalIndent(answers, "", " ")
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := errors.Join(fillErr, askErr, m.Close(), os.WriteFile(m.Path(answersFile), recorded, 0o600), archive.AddFS(os.DirFS(m.Root)), archive.Close())
	if err == nil {
		err = os.WriteFile(fixture(store.Format()), packed.Bytes(), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryFormatCanBeMerged(t *testing.T) {
	const history = `SELECT id || ' ' || time FROM ecc_event UNION ALL SELECT summary || status FROM ecc_note
		WHERE NOT (filed OR reviewed OR personal) ORDER BY 1`
	for format := 1; format <= store.Format(); format++ {
		archive, err := zip.OpenReader(fixture(format))
		if err != nil {
			t.Fatal(err)
		}
		defer archive.Close()
		dir := t.TempDir()
		if err := os.CopyFS(dir, archive); err != nil {
			t.Fatal(err)
		}
		m := newMemory(t)
		m.importFrom("ecc", filepath.Join(dir, project.DatabaseFile))
		opened, _ := openFixture(t, format)
		if got, want := m.rows(history), opened.rows(history); got != want || got == "[]" {
			t.Errorf("format %d\n got: %s\nwant: %s", format, got, want)
		}
	}
}

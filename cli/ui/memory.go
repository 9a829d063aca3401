package ui

import (
	"cmp"
	"context"
	"database/sql"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

//go:embed queries.sql
var queries string

var errNoStatement = errors.New("no such statement")

// Memory is a project's database as a person sees it from one checkout.
type Memory struct {
	project *project.Project
	root    string

	mu       sync.Mutex
	watcher  *sql.DB     // Never writes, so SQLite tells it of every change.
	watched  os.FileInfo // The file that watcher has open.
	reopened int
}

// Open returns the memory of a project that is set up.
func Open(p *project.Project, root string) (*Memory, error) {
	m := &Memory{project: p, root: root}
	_, err := m.version()
	return m, err
}

// Close releases the database.
func (m *Memory) Close() error { return m.watcher.Close() }

// run runs a statement of queries.sql. Each has a connection of its own, so a slow one holds up no other
// and a database that was replaced is found. It runs to its end even if the browser leaves.
func (m *Memory) run(name string, input []byte) (json.RawMessage, error) {
	_, rest, found := strings.Cut(queries, "\n-- name: "+name+"\n")
	if !found {
		return nil, errNoStatement
	}
	statement, _, _ := strings.Cut(rest, ";\n")
	db, err := eccsql.OpenFound(m.project, eccsql.DefaultWait)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	result, err := eccsql.Text(context.Background(), db, statement, sql.Named("in", string(input)), sql.Named("root", m.root),
		sql.Named("person", eccsql.Options{"root": m.root, "reader": "person"}.String()))
	return json.RawMessage(cmp.Or(result, "null")), err
}

// version returns a text that changes whenever anyone changes the database.
func (m *Memory) version() (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	path := m.project.DatabasePath()
	if file, err := os.Stat(path); err != nil || !os.SameFile(file, m.watched) {
		db, err := eccsql.OpenFound(m.project, eccsql.DefaultWait)
		if err != nil {
			return "", err
		}
		if m.watcher != nil {
			m.watcher.Close()
		}
		m.watcher = db
		m.reopened++
		if m.watched, err = os.Stat(m.project.DatabasePath()); err != nil {
			return "", err
		}
	}
	changes, err := eccsql.Text(context.Background(), m.watcher, "PRAGMA data_version")
	return fmt.Sprintf("%d.%s", m.reopened, changes), err
}

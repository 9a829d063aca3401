package tests

import (
	"database/sql"
	"testing"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// memory is a new project's database, opened in this process.
type memory struct {
	*sql.DB
	*project.Project
	t testing.TB
}

func newMemory(t testing.TB) memory {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "ECC_MODELS_DIR"} {
		t.Setenv(name, home)
	}
	p, _, err := project.Find(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	db, err := eccsql.Create(p)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return memory{db, p, t}
}

// text returns the one value that a query selects.
func (m memory) text(query string, args ...any) string {
	m.t.Helper()
	value, err := eccsql.Text(m.t.Context(), m.DB, query, args...)
	if err != nil {
		m.t.Fatalf("%s: %v", query, err)
	}
	return value
}

// expect fails the test unless a query selects want.
func (m memory) expect(want, query string, args ...any) {
	m.t.Helper()
	if got := m.text(query, args...); got != want {
		m.t.Errorf("%s\n got: %s\nwant: %s", query, got, want)
	}
}

package eccsql_test

import (
	"database/sql"
	"os"
	"strings"
	"testing"

	eccsql "ecc/sql"
)

// TestMain keeps the examples from reading the personal notes of whoever runs them.
func TestMain(m *testing.M) {
	data, err := os.MkdirTemp("", "data")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(data)
	_ = os.Setenv("XDG_DATA_HOME", data) // The name is valid.
	m.Run()
}

func TestOtherConnectionsStayAsTheyAre(t *testing.T) {
	own := eccsql.Open(":memory:", eccsql.DefaultWait)
	defer own.Close()
	for _, query := range []string{"SELECT ecc_version()", "SELECT vec_version()"} {
		if _, err := eccsql.Text(t.Context(), own, query); err != nil {
			t.Fatal(err)
		}
		other, err := sql.Open("sqlite3", ":memory:")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := eccsql.Text(t.Context(), other, query); err == nil || !strings.Contains(err.Error(), "no such function") {
			t.Errorf("%s on another connection: %v", query, err)
		}
		other.Close()
	}
}

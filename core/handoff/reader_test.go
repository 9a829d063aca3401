package handoff_test

import (
	"strings"
	"testing"

	"ecc/core/handoff"
	eccsql "ecc/sql"
)

const longSession = `WITH RECURSIVE turn(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM turn WHERE n < 1600)
	SELECT ecc_capture(json_group_array(json_object('session', 'long', 'time', strftime('%FT%TZ', 'now', '-1 hour', n || ' seconds'),
		'kind', iif(n % 100 = 1, 'prompt', 'edit'), 'path', 'page.go', 'text', 'Build the report page number ' || n))) FROM turn`

func TestAFoldThatRunsOutOfTimeKeepsItsProgress(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	handoff.LosePatience(t)
	db := eccsql.Open(":memory:", eccsql.DefaultWait)
	defer db.Close()
	text := func(query string) string {
		t.Helper()
		value, err := eccsql.Text(t.Context(), db, query)
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	text(longSession)
	for _, folded := range []string{"500", "1000", "1500"} {
		brief := text(`SELECT ecc_brief('{"detail": "full"}')`)
		if !strings.Contains(brief, "Task: Build the report page number 1501") || !strings.Contains(brief, "still reading") {
			t.Errorf("the brief is\n%s", brief)
		}
		if got := text("SELECT seq FROM ecc_handoff"); got != folded {
			t.Errorf("%s events are folded, want %s", got, folded)
		}
	}
	brief := text(`SELECT ecc_brief('{"detail": "full"}')`)
	if !strings.Contains(brief, "Opening request: Build the report page number 1\n") || strings.Contains(brief, "still reading") {
		t.Errorf("the last brief is\n%s", brief)
	}
}

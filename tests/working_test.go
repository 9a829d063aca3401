package tests

import (
	"os"
	"strings"
	"testing"
)

func TestMostEditedCountsEveryEditThatIsStored(t *testing.T) {
	m := newMemory(t)
	const edit = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?3)
		SELECT ecc_capture(json_group_array(json_object('session', ?1, 'kind', 'edit', 'path', ?2, 'key', i || ''))) FROM n`
	m.text(edit, "old", "cart.go", 700)
	m.text(edit, "new", "tax.go", 600)
	const full = `SELECT ecc_brief('{"detail": "full"}')`
	expectInBrief(t, m.text(full), "cart.go (700), tax.go (600)")
	m.text("SELECT ecc_forget('old')")
	expectInBrief(t, m.text(full), "across sessions: tax.go (600)\n")
	m.text("SELECT ecc_rebuild()")
	expectInBrief(t, m.text(full), "across sessions: tax.go (600)\n")
}

func TestAnEditOfTheDigestIsLost(t *testing.T) {
	m := newMemory(t)
	m.text("SELECT ecc_remember('rule', 'Use pnpm')")
	path := m.Path(".engram-cc/working.yaml")
	written, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, []byte(strings.Replace(string(written), "pnpm", "yarn", 1)), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	m.say("Add a footer")
	again, _ := os.ReadFile(path)
	expectInBrief(t, string(again), "Use pnpm")
}

package tests

import (
	"fmt"
	"strings"
	"testing"

	eccsql "ecc/sql"
)

// Each user's records have a word of their own, which nothing that another reads may hold.
func TestUsersShareAFileAndSeeOnlyTheirOwn(t *testing.T) {
	m := memory{eccsql.Open(":memory:", eccsql.DefaultWait), nil, t}
	defer m.Close()
	const failure = "--- FAIL: TestInvoice (0.00s)\n    invoice_test.go:9: the invoice total is wrong\nFAIL"
	words := map[string]string{"ann": "walrus", "bob": "ocelot", "": "gibbon"}
	for user, word := range words {
		for _, event := range []eccsql.Options{
			{"kind": "prompt", "text": "Fix the " + word + " invoice. Always use " + word + " instead of floats.", "user": user},
			{"kind": "command", "text": "go test ./...", "exit": 1, "output": failure},
			{"kind": "edit", "path": word + ".go"}, {"kind": "edit", "path": word + ".go"},
			{"kind": "command", "text": "go test ./...", "exit": 0, "output": "ok"},
			{"kind": "reply", "text": "The " + word + " invoice is fixed."},
		} {
			event["session"] = user + "/1"
			m.text("SELECT ecc_capture(?)", event.String())
		}
	}
	m.text("SELECT ecc_remember('fact', 'Invoices are sent on Mondays')")
	for _, user := range []string{"ann", "bob"} {
		m.text("SELECT ecc_synthesize(?)", user+"/1")
		m.expect("0", "SELECT ecc_remember('preference', 'Send each invoice as a PDF', ?) ->> 'duplicate'",
			eccsql.Options{"user": user, "reason": words[user]}.String())
	}
	m.expect("ann", "SELECT user FROM ecc_notes WHERE summary LIKE '%use walrus%'")

	for user, word := range words {
		m.text("SELECT ecc_capture(?)", eccsql.Options{"kind": "start", "session": user + "/2", "user": user}.String())
		for _, query := range []string{
			`SELECT ecc_brief(json_set(?, '$.detail', 'full'))`,
			`SELECT ecc_brief(json_object('session', coalesce(? ->> 'user', '') || '/2'))`,
			`SELECT ecc_recall('invoice floats', json_set(?, '$.k', 100))`,
			`SELECT ecc_list(?)`,
			`SELECT ecc_list(json_set(?, '$.scope', 'sessions'))`,
			`SELECT ecc_recall('invoice', json_set(?, '$.path', '.'))`,
		} {
			got := m.text(query, eccsql.Options{"user": user}.String())
			for _, other := range words {
				if strings.Contains(got, other) != (other == word) {
					t.Errorf("as %q, about %s: %s gave %s", user, other, query, got)
				}
			}
		}
	}
	reminder := m.text("SELECT ecc_remind(?, ?)", failure, `{"user": "ann", "session": "ann/3", "command": "go test ./...", "exit": 1}`)
	if !strings.Contains(reminder, "walrus.go") {
		t.Errorf("the reminder lacks the user's own fix: %s", reminder)
	}
	m.expect("1", "SELECT ecc_remind(?, ?) IS NULL", failure, `{"user": "cy", "command": "go test ./...", "exit": 1}`)
	m.expect("Invoices are sent on Mondays", `SELECT group_concat(text) FROM ecc_recall('invoice', '{"user": "cy"}')`)

	for query, want := range map[string]string{
		`SELECT ecc_brief('{"user": "bob", "from": "ann/1"}')`:                                                           "not this user's",
		`SELECT ecc_brief('{"user": "bob", "session": "ann/1"}')`:                                                        "not this user's",
		`SELECT ecc_capture('{"kind": "prompt", "text": "x", "user": "bob", "session": "ann/1"}')`:                       "not this user's",
		`SELECT ecc_capture('{"kind": "prompt", "text": "x", "user": "bob"}')`:                                           "needs a session",
		`SELECT ecc_remember('fact', 'x', json_object('user', 'bob', 'replaces', id)) FROM ecc_notes WHERE user IS NULL`: "not this user's",
	} {
		if _, err := eccsql.Text(t.Context(), m.DB, query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", query, err)
		}
	}
	if _, err := eccsql.Text(t.Context(), newMemory(t).DB, `SELECT ecc_remember('fact', 'x', '{"user": "ann"}')`); err == nil {
		t.Error("a project's database took a user's note, which its file could not keep apart")
	}
}

func TestAUserIsQuotedOnlyTheirOwnWords(t *testing.T) {
	m := memory{eccsql.Open(":memory:", eccsql.DefaultWait), nil, t}
	defer m.Close()
	m.crowd()
	m.captureAll(eccsql.Options{"kind": "reply", "session": "ann/1", "user": "ann", "text": proxyAnswer})
	for user, isQuoted := range map[string]string{"ann": "1", "bob": "0", "": "0"} {
		m.expect(isQuoted, "SELECT ecc_remind(?, json_object('user', ?)) IS NOT NULL", proxyQuestion, user)
	}
}

func TestDocExampleOfUsers(t *testing.T) {
	db := eccsql.Open(":memory:", eccsql.DefaultWait)
	defer db.Close()
	example := captured(t, "(?s)```sql\n(.*?)```", readPage(t, "../docs/programs.md"))[0]
	results := captured(t, `(?m)^-- (.*)`, example)
	for i, statement := range eccsql.Statements(example) {
		_, rows, err := eccsql.Rows(t.Context(), db, statement)
		if got := strings.Trim(fmt.Sprint(rows), "[]"); err != nil || got != strings.ReplaceAll(results[i], "|", " ") {
			t.Errorf("%s gave %s, %v", statement, got, err)
		}
	}
}

func TestUsersDoNotRepeatEachOther(t *testing.T) {
	for users, proposals := range map[[3]string]string{{"ann", "ann", "ann"}: "ann", {"ann", "bob", "cy"}: ""} {
		m := memory{eccsql.Open(":memory:", eccsql.DefaultWait), nil, t}
		for i, job := range []string{"Fix the login page", "Add a tax column", "Rename the cart module"} {
			event := eccsql.Options{"kind": "prompt", "text": job + " and make meaningful commits", "user": users[i], "session": job}
			m.text("SELECT ecc_capture(?)", event.String())
			m.text("SELECT ecc_synthesize(?)", job)
		}
		m.expect(proposals, "SELECT group_concat(user) FROM ecc_notes")
		m.Close()
	}
}

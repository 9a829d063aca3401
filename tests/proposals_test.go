package tests

import (
	"fmt"
	"strings"
	"testing"
)

const proposals = "SELECT coalesce(group_concat(summary || iif(reason = '', '', ' (' || reason || ')'), '; '), '') FROM ecc_notes WHERE status = 'proposed'"

// say sends each prompt through the hooks as a session of its own.
func (m memory) say(prompts ...string) {
	m.t.Helper()
	for _, prompt := range prompts {
		session := "s" + m.text("SELECT count(*) FROM ecc_sessions")
		m.sendPrompt(session, prompt)
		m.sendHook("claude-code", "Stop", fmt.Sprintf(`{"session_id": %q}`, session))
	}
}

func (m memory) toldNotes() string { return m.text(`SELECT ecc_brief('{"detail": "headline"}')`) }

func TestAClauseThatRecursAcrossSessionsIsProposedAndCounted(t *testing.T) {
	m := newMemory(t)
	m.say("Fix the rounding, and write a regression test", "add CSV export. Also write regression tests for the quoting")
	m.expect("", proposals)
	m.say("can you write a regression test?")
	m.expect("write a regression test (asked for in 3 sessions)", proposals)
	m.say("Speed up the search, then write a regression test for it")
	m.expect("write a regression test (asked for in 4 sessions)", proposals)
	m.expect("4", "SELECT json_array_length(ecc_review() -> '$.proposals[0].evidence')")
	expectInBrief(t, m.toldNotes(), "preference: write a regression test", "4 sessions", "unreviewed")

	m.text("SELECT ecc_reject(id) FROM (SELECT id FROM ecc_notes LIMIT 1)")
	m.say("Rename the package and write a regression test")
	m.expect("", proposals)
}

func TestWhatIsMerelyFrequentOrNotThePersonsIsNoProposal(t *testing.T) {
	for name, prompts := range map[string][]string{
		"a frequent job":  {"update the lockfile", "please update the lockfile", "can you update the lockfile?"},
		"a delivery":      {"fix the cart and open a PR", "rename it, then open a PR", "add the page and open a PR"},
		"a script":        {"Triage the inbox, then write the digest", "Triage the inbox, then write the digest", "Triage the inbox, then write the digest"},
		"a probe":         {"Respond with exactly READY. Do not read any files."},
		"a hypothesis":    {"What would be simpler if:\n\n- we always rebuild the index"},
		"pasted help":     {"❯ tool auth\nLog in to the service\n\nUse \"tool auth --help\" for more information."},
		"a specification": {"Build the importer. Do not add new tables. " + strings.Repeat("The rows have a date and an amount. ", 20)},
		"one place":       {"Use short labels on this screen"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMemory(t)
			m.say(prompts...)
			m.expect("", proposals)
		})
	}
}

func TestAGuessIsToldOnlyOnceItIsApprovedOrSaidAgain(t *testing.T) {
	const rule, generality = "Never edit the generated protobuf stubs", "Honestly it's better not to keep any card numbers in the logs"
	m := newMemory(t)
	m.say(rule, generality, "Add a footer")
	m.expect(rule+"; "+generality, proposals)
	told := m.toldNotes() + m.text("SELECT ecc_remind('edit the generated protobuf stubs')")
	if strings.Contains(told, "[n-") || strings.Contains(told, "Left out") {
		t.Errorf("a guess was told:\n%s", told)
	}

	m.say(rule)
	expectInBrief(t, m.toldNotes(), "rule: "+rule, "2 sessions")
	id := m.text("SELECT id FROM ecc_notes WHERE summary = ?", generality)
	m.text("SELECT ecc_approve(?)", id)
	expectInBrief(t, m.toldNotes(), "rule: "+generality)
	m.expect("[]", "SELECT tags FROM ecc_notes WHERE id = ?", id)
}

func TestAGuessThatNobodyTookUpFades(t *testing.T) {
	m := newMemory(t)
	m.say("Never edit the generated stubs", "remember: staging shares its database with billing")
	if _, err := m.Exec("UPDATE ecc_note_audit SET time = time - 31 * 24 * 3600 * 1000"); err != nil {
		t.Fatal(err)
	}
	m.say("Add a footer")
	m.expect("remember: staging shares its database with billing", proposals)
	m.say("Never edit the generated stubs")
	m.expect("2", "SELECT count(*) FROM ecc_notes WHERE status = 'proposed'")
}

func TestTheContextIsNotSafeToClearWhileAMemoIsUnsaved(t *testing.T) {
	m := newMemory(t)
	m.sendPrompt("a", "Remember: the sandbox key expires on Fridays")
	m.expect("false", "SELECT ecc_review() -> 'safe_to_clear'")
	m.sendHook("claude-code", "Stop", `{"session_id": "a"}`)
	m.expect("true", "SELECT ecc_review() -> 'safe_to_clear'")
	expectInBrief(t, m.toldNotes(), "rule: Remember: the sandbox key expires on Fridays")
}

func TestTheBriefsNotesFollowTheWork(t *testing.T) {
	m := newMemory(t)
	m.text(`SELECT ecc_remember('fact', 'The ledger is append-only', '{"refs": "books/ledger.go"}')`)
	m.text(`SELECT ecc_remember('fact', 'Refunds above 500 euros need a second approver')`)
	m.text(`SELECT ecc_remember('state', 'The retry handler is half written', '{"tags": "resume-pointer"}')`)
	old := m.text(`SELECT ecc_approve(ecc_remember('rule', 'Deploy only on Mondays') ->> 'id') ->> 'id'`)
	for i := range 60 {
		m.text("SELECT ecc_remember('rule', ?)", fmt.Sprintf("Service%d listens behind gateway%d", i, i))
	}
	m.text(`SELECT ecc_capture(json_array(
		json_object('session', 'a', 'kind', 'prompt', 'text', 'Add partial refunds', 'time', strftime('%FT%TZ', 'now', '-3 hours')),
		json_object('session', 'a', 'kind', 'edit', 'path', 'books/ledger.go', 'time', strftime('%FT%TZ', 'now', '-2 hours'))))`)
	m.text("SELECT ecc_approve(ecc_retire(?, 'we deploy daily'))", old)
	expectInBrief(t, m.text("SELECT ecc_brief()"), "- Resume here: [n-", "append-only", "second approver", "Left out",
		"Changed in the notes since then:\n- ["+old+"] retired: Deploy only on Mondays")
}

package tests

import (
	"fmt"
	"strings"
	"testing"

	eccsql "ecc/sql"
)

const lastNightsWork = `SELECT ecc_capture(json_group_array(json_set(value, '$.session', 'evening', '$.time', strftime('%FT%TZ', 'now', '-14 hours'))))
	FROM json_each('[{"kind": "prompt", "text": "Move invoice delivery to webhooks."}, {"kind": "edit", "path": "billing/hook.go"},
		{"kind": "reply", "text": "The provider signs the raw body, so it must not be parsed first."}]')`

func (m memory) sendPrompt(session, prompt string) string {
	m.t.Helper()
	return m.sendHook("claude-code", "UserPromptSubmit", fmt.Sprintf(`{"session_id": %q, "prompt": %q}`, session, prompt))
}

func TestAColdSessionThatTakesWorkUpIsToldAllOfItOnce(t *testing.T) {
	for _, prompts := range [][]string{{"continue"}, {"mach weiter"}, {"继续"}, {"endelea"}, {"how far did the invoice webhooks get?"},
		{"Which Go version do we build with?", "Back to the invoice webhooks"}} {
		m := newMemory(t)
		m.text(lastNightsWork)
		told := m.sendHook("claude-code", "SessionStart", `{"session_id": "morning", "source": "startup"}`)
		for _, prompt := range prompts {
			if strings.Contains(told, "raw body") {
				t.Errorf("told before %q: %s", prompt, told)
			}
			told = m.sendPrompt("morning", prompt)
		}
		expectInBrief(t, told, "Task: Move invoice delivery", "billing/hook.go", "signs the raw body")
		if again := m.sendPrompt("morning", "go on"); again != "" {
			t.Errorf("told again after %q: %s", prompts, again)
		}
	}
}

func TestOtherWorkIsToldNothingOfTheLast(t *testing.T) {
	m := newMemory(t)
	m.text(lastNightsWork)
	for _, prompt := range []string{"Fix the login redirect loop", "continue", "Die Anmeldeseite lädt zu langsam, bitte beheben"} {
		if told := m.sendPrompt("morning", prompt); told != "" {
			t.Errorf("%q was told %s", prompt, told)
		}
	}
}

func TestAHotSessionIsNotToldTwice(t *testing.T) {
	m := newMemory(t)
	m.text(unfinishedWork)
	expectInBrief(t, m.sendHook("claude-code", "SessionStart", `{"session_id": "b", "source": "startup"}`), "Task: Move billing")
	if told := m.sendPrompt("b", "continue"); told != "" {
		t.Error(told)
	}
}

func TestAClockSetAheadHidesNoLaterWork(t *testing.T) {
	for _, ahead := range []string{"+1 hour", "+3 years"} {
		m := newMemory(t)
		m.text(`SELECT ecc_capture(json_object('session', 'early', 'kind', 'prompt', 'text', 'Add CSV export', 'time', strftime('%FT%TZ', 'now', ?)))`, ahead)
		m.text(unfinishedWork)
		expectInBrief(t, m.text("SELECT ecc_brief()"), "Task: Move billing")
	}
}

func TestASessionIsNamedAsTheBriefPrintsIt(t *testing.T) {
	m := newMemory(t)
	m.text(`SELECT ecc_capture('{"session": "0b1f6c52-77aa-4c1e-9d0e-5f3a9e1c2b44", "kind": "prompt", "text": "Add CSV export"}')`)
	_, printed, _ := strings.Cut(m.text("SELECT ecc_brief()"), "(session ")
	printed, _, _ = strings.Cut(printed, ",")
	for _, query := range []string{"ecc_synthesize(?)", "ecc_recall('export', json_object('session', ?))", "ecc_list(json_object('scope', 'events', 'session', ?))"} {
		expectInBrief(t, m.text("SELECT "+query, printed), "Add CSV export")
		if _, err := eccsql.Text(t.Context(), m.DB, "SELECT "+query, "nobody"); err == nil || !strings.Contains(err.Error(), `no session has the id "nobody"`) {
			t.Errorf("%s of an unknown session: %v", query, err)
		}
	}
}

func TestAWithdrawnDecisionLeavesNoLiveNote(t *testing.T) {
	m := newMemory(t)
	const liveNotes = `SELECT count(*) FROM ecc_list('{"scope": "notes"}')`
	for _, turn := range []struct{ prompt, notes string }{{"Let's use Redis for the cart", "1"}, {"Drop Redis", "0"}} {
		m.sendPrompt("a", turn.prompt)
		m.sendHook("claude-code", "Stop", `{"session_id": "a"}`)
		m.expect(turn.notes, liveNotes)
	}
	if told := m.sendPrompt("b", "Which Redis client does the cart use?") + m.text("SELECT ecc_brief()"); strings.Contains(told, "use Redis") {
		t.Error(told)
	}
}

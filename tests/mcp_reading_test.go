package tests

import (
	"fmt"
	"strings"
	"testing"
)

func TestMCPReadsOn(t *testing.T) {
	m := newMemory(t)
	m.text(`SELECT ecc_capture('{"kind":"prompt","session":"s","text":"Move billing to webhooks"}')`)
	edit := m.text(`SELECT ecc_capture('{"kind":"edit","session":"s","path":"hook.go"}')`)
	m.text(`SELECT ecc_capture('{"kind":"prompt","session":"other","text":"Document the webhooks"}')`)
	c := m.connect("codex")

	hits := c.call("search", object{"query": "webhooks", "path": "hook.go"})
	if !strings.Contains(hits, "billing") || strings.Contains(hits, "Document") {
		t.Errorf("a search within a file gave %s", hits)
	}
	if strings.Contains(hits, "null") || strings.Count(hits, `"verdict"`) != 1 {
		t.Errorf("hits have empty or repeated fields: %s", hits)
	}
	c.expect(`"hits":\[\]`, "search", object{"query": "sourdough"})
	c.expect(`"before":\[{[^{]*billing`, "get", object{"id": edit, "around": 1})
	c.expect(`"id":"other".*"text":"Document the webhooks".*"id":"s"`, "list", object{"scope": "sessions"})
	c.expect(`"headline":"Move billing to webhooks"`, "graph_query", object{"start": "hook.go"})
	c.expect(`(?s)Edited in session s.*person: Move billing`, "why", object{"path": "hook.go"})
	c.expect(`^error: .*has no file`, "why", object{"path": "hook.go", "line": 3})
}

func TestMCPKeepsWhatIsNearestToAnEvent(t *testing.T) {
	m := newMemory(t)
	var ids []string
	for i := range 41 {
		text := fmt.Sprintf("number %d. %s", i, strings.Repeat("word ", 1000))
		ids = append(ids, m.text("SELECT ecc_capture(json_object('kind', 'reply', 'session', 's', 'text', ?))", text))
	}
	reply := m.connect("codex").call("get", object{"id": ids[20], "around": 20})
	for i, wanted := range map[int]bool{0: false, 19: true, 21: true, 40: false} {
		if strings.Contains(reply, ids[i]) != wanted {
			t.Errorf("the message %d is there: %v", i, !wanted)
		}
	}
}

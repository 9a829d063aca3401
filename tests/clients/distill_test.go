//go:build clients && linux

package clients

import (
	"strings"
	"testing"
)

func TestDistillLeavesProposalsWithEvidence(t *testing.T) {
	t.Parallel()
	p := newProject(t, claude)
	const cause = "The root cause is that the provider signs the raw body."
	p.ecc(t, "sql", `SELECT ecc_capture(json_object('session', 'earlier', 'kind', 'reply', 'text', '`+cause+`'))`)
	evidence := p.column(t, "SELECT id AS value FROM ecc_events")[0]

	caution := object{"type": "caution", "summary": "Check a webhook's signature before parsing its body", "events": []string{evidence}}
	requests := p.session(t, claude, []string{"/mcp__ecc__distill"},
		claude.mcp("distill", object{}), claude.mcp("remember", object{"notes": []object{caution}}), step{Text: "I proposed one note."})

	mentions(t, "the first request", requests[0].Body, "propose the few notes that deserve to last")
	mentions(t, "the page", requests[1].Last, cause)
	mentions(t, "the page", requests[1].Last, evidence)
	notes := p.column(t, "SELECT status || ' by ' || assistant AS value FROM ecc_notes")
	if got := strings.Join(notes, ", "); got != "proposed by claude-code" {
		t.Errorf("the notes are %q", got)
	}
	mentions(t, "the review", p.ecc(t, "review", "--json"), cause)
}

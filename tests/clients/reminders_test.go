//go:build clients && linux

package clients

import (
	"path/filepath"
	"strings"
	"testing"
)

// Kilo is left out: it is slow to start, and runs the same plugin as OpenCode.
func TestRemindersReachTheModel(t *testing.T) {
	t.Parallel()
	for _, c := range []client{claude, codex, gemini, copilot, opencode} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t, c)
			// With no room in the brief, a note can arrive only as a reminder.
			p.environment = append(p.environment, "ECC_BRIEF_BUDGET=1", "ECC_BRIEF_HOT_BUDGET=1")
			const rule, caution = "Round the invoice total half to even", "The auditors parse this file"
			ledger := filepath.Join(p.root, "ledger.js")
			writeFile(t, ledger, "")
			p.approve(t, "rule", rule, "{}")
			p.approve(t, "caution", caution, `{"refs": ["ledger.js"]}`)
			p.run(t, "rm", ledger) // Some clients will not write over a file that they have not read.

			requests := p.session(t, c, []string{"Round the invoice total"}, c.write(ledger, "export {};\n"), step{Text: "Done."})
			mentions(t, "the first request", requests[0].Body, rule)
			if strings.Contains(requests[0].Body, caution) {
				t.Error("the caution came before its file was touched")
			}
			mentions(t, "the result of the edit", requests[1].Last, caution)
		})
	}
}

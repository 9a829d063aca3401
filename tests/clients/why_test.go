//go:build clients && linux

package clients

import (
	"path/filepath"
	"strings"
	"testing"
)

// The commit's message gives no reason, so only the conversation can.
func TestWhyExplainsALineThatAClientCommitted(t *testing.T) {
	t.Parallel()
	for _, pair := range [][2]client{{claude, codex}, {codex, claude}} {
		author, asker := pair[0], pair[1]
		t.Run(author.name, func(t *testing.T) {
			p := newProject(t, author, asker)
			const request = "The monthly totals drift upwards"
			const reason = "I used roundHalfEven, because rounding every half up adds a cent in each hundred orders."
			p.session(t, author, []string{request},
				author.write(filepath.Join(p.root, "cart.js"), "export const total = (cents) => roundHalfEven(cents);\n"),
				author.shell("git add cart.js && git commit --quiet -m 'Update the cart'"),
				step{Text: "That is committed.\n\n" + reason + "\n\nThe weather page is untouched."})

			requests := p.session(t, asker, []string{"Look at cart.js"}, asker.mcp("why", object{"path": "cart.js", "line": 1}), step{Text: "Done."})
			printed := p.ecc(t, "why", "cart.js:1")
			for what, answer := range map[string]string{"the tool's result": requests[1].Last, "the command's output": printed} {
				for _, wanted := range []string{"Update the cart", "Written and committed in session", author.name, request, reason} {
					mentions(t, what, answer, wanted)
				}
			}
			if strings.Contains(printed, "weather") {
				t.Errorf("an unrelated passage is quoted:\n%s", printed)
			}

			p.ecc(t, "import", "git")
			makers := p.column(t, `SELECT s.assistant || ': ' || e.text AS value FROM ecc_edges
				JOIN ecc_sessions s ON source = 'session:' || s.id JOIN ecc_events e ON e.id = target WHERE edge = 'committed'`)
			if got := strings.Join(makers, "\n"); got != author.name+": Update the cart" {
				t.Errorf("the commits that are linked to sessions are %q", got)
			}
		})
	}
}

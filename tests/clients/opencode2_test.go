//go:build clients && linux

package clients

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestOpenCode2TakesWorkOver(t *testing.T) {
	t.Parallel()
	relay(t, leg{claude, "Shipping"}, leg{opencode2, "Rebate"})
}

func TestLiveOpenCode2EqualsItsImport(t *testing.T) {
	t.Parallel()
	p := newProject(t, opencode2)
	p.run(t, "git", "checkout", "--quiet", "--detach") // Its database names no branch.
	work := p.taxWork(opencode2)
	work[1].Tokens = contextTokens
	const summary = "## Objective\n- Tax\n\n## Work State\n### Active\n- Rounding\n\n## Next Move\n1. Round"
	requests := p.session(t, opencode2, []string{taxTask},
		step{Tool: "subagent", Arguments: object{"agent": "general", "description": "Look", "prompt": "Never edit the callers"}},
		step{Text: "There are two callers."},
		work[0], work[1], step{Text: summary}, work[2],
	)
	mentions(t, "the subagent's brief", memory.FindString(requests[1].Body), subagentsBrief, taxTask)
	mentions(t, "the brief after compaction", memory.FindString(requests[5].Body), taxTask, "TestTax")
	want := slices.Concat([]string{
		"prompt " + taxTask, "message You are a subagent spawned by another session.\nNever edit the callers", "message There are two callers.",
		"tool subagent general Look Never edit the callers", "finding There are two callers.",
	}, taxEvents[:4], []string{"compact", "message " + summary}, taxEvents[4:])
	p.equalsItsImport(t, want)

	session := p.column(t, "select id as value from ecc_sessions")[0]
	program, file := filepath.Join(os.Getenv("ECC_CLIENTS"), "node_modules", opencode2.command[0]), filepath.Join(p.home, "export.json")
	export := []string{"/bin/sh", "-c", `"$0" session export "$1" >"$2"`, program, session, file}
	sandboxed(t, p.root, slices.Concat(p.environment, opencode2.environment), job{Command: export})
	p.ecc(t, "uninstall", "--purge")
	p.ecc(t, "setup", "--assistant", "opencode")
	p.ecc(t, "import", "transcript", file)
	mentions(t, "the export's brief", p.ecc(t, "brief"), taxTask, "tax.js", "TestTax")
}

func TestOpenCode2KeepsWhatABackgroundSubagentFound(t *testing.T) {
	t.Parallel()
	p := newProject(t, opencode2)
	p.session(t, opencode2, []string{taxTask},
		step{Tool: "subagent", Arguments: object{"agent": "general", "description": "Look", "prompt": "Map the callers", "background": true}},
		step{When: "Map the callers", Text: "There are two callers."},
		opencode2.shell("sleep 10"), step{Text: "Done."},
	)
	if found := p.column(t, "select text as value from ecc_events where kind = 'finding'"); !slices.Equal(found, []string{"There are two callers."}) {
		t.Errorf("stored the findings %q", found)
	}
}

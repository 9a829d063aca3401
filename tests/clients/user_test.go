//go:build clients && linux

package clients

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// unwired returns a project that has a memory with some work in it, and no wiring. The clients have their homes.
func unwired(t *testing.T, c client) *project {
	t.Helper()
	p := newProject(t)
	for name, text := range c.home {
		text = strings.NewReplacer("PROJECT", p.root, "features.plugins = false", "").Replace(text)
		writeFile(t, filepath.Join(p.home, name), text)
	}
	p.ecc(t, "sql", `select ecc_remember('rule', 'Totals are whole cents')`)
	return p
}

// worksInANewWorktree requires the brief there once, the MCP server, and each event once.
func (p *project) worksInANewWorktree(t *testing.T, c client) {
	t.Helper()
	worktree := *p
	worktree.root = filepath.Join(filepath.Dir(p.root), "second")
	p.run(t, "git", "worktree", "add", "--quiet", worktree.root)
	l := leg{c, "Rebate"}
	first, found := worktree.work(t, l, "cents")
	if n := strings.Count(first, "Totals are whole cents"); n != 1 {
		t.Errorf("the first request has the rule %d times: %s", n, memory.FindString(first))
	}
	mentions(t, "the search result", found, "Totals are whole cents")
	worktree.recordedOnce(t, l)
	if report := worktree.ecc(t, "doctor"); !regexp.MustCompile(`(?m)^ok +` + c.name + ` hook`).MatchString(report) {
		t.Errorf("doctor says:\n%s", report)
	}
}

var everyClient = []client{claude, codex, gemini, copilot, opencode, opencode2, kilo}

func TestUserLevelWiringServesANewWorktree(t *testing.T) {
	t.Parallel()
	for _, c := range everyClient {
		t.Run(c.name, func(t *testing.T) {
			p := unwired(t, c)
			p.ecc(t, "setup", "--user", "--assistant", c.name)
			p.worksInANewWorktree(t, c)
		})
	}
}

func TestUserAndProjectWiringActOnce(t *testing.T) {
	t.Parallel()
	for _, c := range everyClient {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t, c)
			p.ecc(t, "sql", `select ecc_remember('rule', 'Totals are whole cents')`)
			p.ecc(t, "setup", "--user", "--assistant", c.name)
			l := leg{c, "Rebate"}
			if first, _ := p.work(t, l, "cents"); strings.Count(first, "Totals are whole cents") != 1 {
				t.Errorf("the first request has %s", memory.FindString(first))
			}
			p.recordedOnce(t, l)
		})
	}
}

// onPath gives the client the name by which a person starts it.
func (p *project) onPath(t *testing.T, c client) {
	t.Helper()
	program := filepath.Join(os.Getenv("ECC_CLIENTS"), "node_modules", c.command[0])
	must(t, os.Symlink(program, filepath.Join(p.programs, filepath.Base(program))))
}

func TestThePluginServesANewWorktree(t *testing.T) {
	t.Parallel()
	asPlugin := claude
	asPlugin.command = slices.Clone(claude.command)
	asPlugin.command[2] += ",mcp__plugin_ecc_ecc"
	asPlugin.mcp = mcpTool("mcp__plugin_ecc_ecc__")
	for _, c := range []client{asPlugin, codex, gemini, copilot} {
		t.Run(c.name, func(t *testing.T) {
			p := unwired(t, c)
			p.onPath(t, c)
			install := regexp.MustCompile(`  (` + filepath.Base(c.command[0]) + ` .*)`).FindStringSubmatch(p.ecc(t, "plugins"))[1]
			if c.name == "gemini-cli" {
				install += " --consent"
			}
			if result := sandboxed(t, p.root, slices.Concat(p.environment, c.environment), job{Command: []string{"/bin/sh", "-c", install}}); result.Failure != "" {
				t.Fatalf("%s: %s\n%s", install, result.Failure, result.Output)
			}
			p.worksInANewWorktree(t, c)
		})
	}
}

func TestContinueStartsAClientOnOldWork(t *testing.T) {
	t.Parallel()
	for _, c := range []client{claude, codex} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t, c)
			p.onPath(t, c)
			p.ecc(t, "sql", `select ecc_capture(json_array(
				json_object('session', 'old', 'kind', 'prompt', 'text', '`+taxTask+`', 'time', '2025-01-06T10:00:00Z'),
				json_object('session', 'old', 'kind', 'reply', 'text', 'Only the rounding is left.', 'time', '2025-01-06T10:05:00Z'),
				json_object('session', 'new', 'kind', 'prompt', 'text', 'Rename the login page')))`)
			command := slices.Concat([]string{filepath.Join(p.programs, "ecc"), "continue", "old", "--in", c.name, "--"}, c.command[1:])
			result := sandboxed(t, p.root, slices.Concat(p.environment, c.environment), job{Command: command, Script: []step{{Text: "Rounded."}}})
			if result.Failure != "" || len(result.Requests) == 0 {
				t.Fatalf("%s\n%s", result.Failure, result.Output)
			}
			mentions(t, "the first request", result.Requests[0].Body, "Task: "+taxTask, "Only the rounding is left.")
			session := p.column(t, "select session as value from ecc_events where text = 'Rounded.'")[0]
			mentions(t, "the new session's own brief", p.ecc(t, "brief", "--session", session), "Task: "+taxTask)
		})
	}
}

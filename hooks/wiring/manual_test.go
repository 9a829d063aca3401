package wiring

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"ecc/hooks"
)

func TestTheManualMatchesTheTables(t *testing.T) {
	manual, err := os.ReadFile("../../docs/assistants.md")
	must(t, err)
	var abilities, files string
	for _, a := range hooks.Assistants {
		abilities += fmt.Sprintf("| %s | `%s` | %s | %s | %s |\n", a.Title, a.Name, a.Tested, commas(a.Injects), commas(a.Captures))
		var paths []string
		for _, target := range (Site{}).places(a) {
			paths = append(paths, "`"+target.paths[len(target.paths)-1]+"`")
		}
		files += fmt.Sprintf("| %s | %s | %s |\n", a.Title, commas(slices.Compact(paths)), Site{}.Trust(a))
	}
	for _, rows := range []string{abilities, files} {
		if !strings.Contains(unixLines(string(manual)), "---|\n"+rows+"\n") {
			t.Errorf("docs/assistants.md should have a table of these rows:\n%s", rows)
		}
	}
}

func TestTheManualNamesTheUsersFiles(t *testing.T) {
	manual, err := os.ReadFile("../../docs/all-projects.md")
	must(t, err)
	home := t.TempDir()
	t.Setenv("HOME", home)
	for _, variable := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(variable, "")
	}
	site, err := ForUser()
	must(t, err)
	for _, a := range hooks.Assistants {
		var paths []string
		for _, target := range site.places(a) {
			paths = append(paths, "`~"+strings.TrimPrefix(site.shown(target.paths[len(target.paths)-1]), home)+"`")
		}
		if row := fmt.Sprintf("| %s | %s |", a.Title, commas(slices.Compact(paths))); !strings.Contains(string(manual), row) {
			t.Errorf("docs/all-projects.md should have the row %s", row)
		}
	}
}

func commas[T ~string](words []T) string {
	var list []string
	for _, word := range words {
		list = append(list, string(word))
	}
	return strings.Join(list, ", ")
}

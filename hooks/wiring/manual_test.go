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
		tested := map[bool]string{true: "real client", false: "documentation only"}[a.Tested]
		abilities += fmt.Sprintf("| %s | `%s` | %s | %s | %s |\n", a.Title, a.Name, tested, commas(a.Injects), commas(a.Captures))
		var paths []string
		for _, target := range places(a) {
			paths = append(paths, "`"+target.paths[len(target.paths)-1]+"`")
		}
		files += fmt.Sprintf("| %s | %s | %s |\n", a.Title, commas(slices.Compact(paths)), Trust(a))
	}
	for _, rows := range []string{abilities, files} {
		if !strings.Contains(unixLines(string(manual)), "---|\n"+rows+"\n") {
			t.Errorf("docs/assistants.md should have a table of these rows:\n%s", rows)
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

// Package manual runs the SQL examples of a page in docs/ through the built ecc.
//
// An example is a fenced block. Its lines that begin with "-- " are what it
// prints, and in them "…" stands for any text within the line.
package manual

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// Run runs, in order, the examples whose fence has this label, in the project that is set up in dir.
func Run(t *testing.T, ecc, dir, page, label string) {
	t.Helper()
	source, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?ms)^```"+label+"\n(.*?)^```$").FindAllStringSubmatch(string(source), -1)
	if len(examples) == 0 {
		t.Fatalf("%s has no example labelled %q", page, label)
	}
	for _, example := range examples {
		var shown string
		for line := range strings.Lines(example[1]) {
			if result, isResult := strings.CutPrefix(line, "-- "); isResult {
				shown += result
			}
		}
		command := exec.CommandContext(t.Context(), ecc, "sql", "--project-dir", dir, "-")
		command.Stdin = strings.NewReader(example[1])
		out, err := command.CombinedOutput()
		got := string(out)
		if err != nil {
			got = "Error: " + strings.TrimPrefix(got, "ecc: ")
		}
		if !regexp.MustCompile(`\A` + strings.ReplaceAll(regexp.QuoteMeta(shown), "…", ".+") + `\z`).MatchString(got) {
			t.Errorf("%s has\n%sbut that prints\n%s", page, example[1], got)
		}
	}
}

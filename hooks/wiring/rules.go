package wiring

import (
	"fmt"
	"os"
)

// RulesFile is what most assistants read by themselves, also where ecc is not installed.
const RulesFile = "AGENTS.md"

const rulesHeading = `## Approved rules

Written by ` + "`ecc export --agents-md` from the notes in `.engram-cc/memory/`" + `. Change them there: an edit here is overwritten.

`

// KeepRules brings the block of rules in a checkout's RulesFile up to date, and reports whether that changed it.
// The function list is given the rest of the file, and returns the rules in Markdown. Without any, the block is removed.
func KeepRules(dir string, list func(rest string) (string, error)) (changed bool, err error) {
	f, err := readFile(dir, RulesFile)
	if err != nil {
		return false, Problem{Path: RulesFile, Err: err}
	}
	b := block{begin: "<!-- ecc:rules:begin -->", end: "<!-- ecc:rules:end -->"}
	rest, err := edit(f.before, b.remove)
	if err != nil {
		return false, Problem{Path: RulesFile, Err: err}
	}
	rules, err := list(rest)
	if err != nil {
		return false, err
	}
	if f.after = rest; rules != "" {
		b.body = rulesHeading + rules
		f.after, _ = edit(f.before, b.add) // It fails only where removing does.
	}
	if !f.changed() {
		return false, nil
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return false, fmt.Errorf("open the project: %w", err)
	}
	defer root.Close()
	if err := f.save(root, nil); err != nil {
		return false, Problem{Path: RulesFile, Err: err}
	}
	return true, nil
}

// Command handoff measures the handoff through the public SQL: adversarial scenarios, extraction traps
// and a marathon of compactions.
// Run it with `make eval-handoff`. The parts that need no transcripts are also this package's tests.
package main

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	_ "ecc/sql/language" // tiers 3 and 4
)

func main() {
	data := flag.String("data", "", "a folder of transcripts, in subfolders by assistant")
	program := flag.String("ecc", "build/ecc", "the ecc program, which imports them")
	tiers := flag.String("tiers", "tier1,tier2,tier3", "the tiers to try")
	parts := flag.String("parts", "scenarios,traps,marathon", "the parts to run")
	flag.Parse()
	if err := evaluate(*data, *program, strings.Split(*tiers, ","), strings.Split(*parts, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "eval-handoff:", err)
		os.Exit(1)
	}
}

// reports each print one part's figures, and return what missed its target.
var reports = map[string]func(tier string, transcripts []transcript) error{
	"scenarios": func(tier string, _ []transcript) error { return reportScenarios(tier, "scenarios") },
	"traps":     func(tier string, _ []transcript) error { return reportScenarios(tier, "traps") },
	"marathon":  reportMarathon,
}

func evaluate(data, program string, tiers, parts []string) error {
	for _, part := range parts {
		if reports[part] == nil {
			return fmt.Errorf("unknown part %q (choose from %s)", part, strings.Join(slices.Sorted(maps.Keys(reports)), ", "))
		}
	}
	paths, _ := filepath.Glob(filepath.Join(data, "*", "*.json*"))
	if data == "" || len(paths) == 0 {
		return fmt.Errorf("no transcripts below %q (run make eval-handoff TRANSCRIPTS=folder)", data)
	}
	transcripts, err := importAll(program, paths)
	if err != nil {
		return err
	}
	var failures []error
	for _, tier := range tiers {
		if why := unavailable(tier); why != "" {
			fmt.Printf("%s cannot run: %s\n\n", tier, why)
			continue
		}
		fmt.Println(tier)
		var err error
		for _, part := range parts {
			err = errors.Join(err, reports[part](tier, transcripts))
		}
		if tier == "tier1" {
			failures = append(failures, err)
		} else if err != nil { // what a model adds is measured, not promised
			fmt.Println(err)
		}
		fmt.Println()
	}
	return errors.Join(failures...)
}

// unavailable returns why a tier does not answer here, or "".
func unavailable(tier string) string {
	m := open()
	defer m.Close()
	m.capture(event{"kind": "prompt", "text": "Add an export page, and never log tokens."})
	h := m.synthesize("", tier)
	if m.err != nil {
		return m.err.Error()
	}
	return h.Fallback
}

package main

import (
	"fmt"
	"testing"
)

// isolate keeps the user's settings and models out of a test.
func isolate(t *testing.T) {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "ECC_MODELS_DIR"} {
		t.Setenv(name, home)
	}
}

// Each scenario runs twice: folded after every event, and not folded until the end.
func TestScenarios(t *testing.T) {
	isolate(t)
	for _, name := range []string{"scenarios", "traps", "promises"} {
		scenarios, err := load(name)
		if err != nil || len(scenarios) == 0 {
			t.Fatalf("%s: %v", name, err)
		}
		for _, s := range scenarios {
			t.Run(name+"/"+s.Name, func(t *testing.T) {
				for _, eager := range []bool{true, false} {
					if err := s.run("tier1", eager); err != nil {
						t.Fatalf("eager %v: %v", eager, err)
					}
				}
			})
		}
	}
}

func TestMarathon(t *testing.T) {
	isolate(t)
	var filler []event
	for i := range 120 {
		filler = append(filler,
			event{"kind": "prompt", "text": fmt.Sprintf("Add the report page%d to the menu. No, rename the column c%d first.", i, i)},
			event{"kind": "edit", "path": fmt.Sprintf("reports/page%d.go", i)},
			event{"kind": "command", "text": "go test ./...", "exit": i % 2, "output": fmt.Sprintf("--- FAIL: TestPage%d (0.1s)", i)})
	}
	result, err := runMarathon("tier1", filler)
	if err == nil {
		err = result.verdict()
	}
	if err != nil {
		t.Error(err)
	}
}

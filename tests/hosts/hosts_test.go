//go:build hosts

// Package hosts loads the built library into real SQLite hosts. Run `make test-hosts`.
package hosts

import (
	"cmp"
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const library = "../../build/ecc"

var python = cmp.Or(os.Getenv("HOST_PYTHON"), "python3")

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Env = []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out)
}

func TestEveryHostGivesTheSameResults(t *testing.T) {
	want, err := os.ReadFile("script.out")
	if err != nil {
		t.Fatal(err)
	}
	for host, got := range map[string]string{
		"shell":  run(t, "sqlite3", "-bail", ":memory:", ".load "+library, ".read script.sql"),
		"Python": run(t, python, "run.py", library, "script.sql"),
		"Node":   run(t, "node", "run.mjs", library, "script.sql"),
	} {
		if got != string(want) {
			t.Errorf("%s printed:\n%s\nwant:\n%s", host, got, want)
		}
	}
}

func TestTheLibraryIsAGoodGuest(t *testing.T) { t.Log(run(t, python, "guest.py", library, "-v")) }

func TestTheLibraryHasOneSQLiteName(t *testing.T) {
	file, err := elf.Open(library + ".so")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	symbols, err := file.DynamicSymbols()
	var names []string
	for _, symbol := range symbols {
		if strings.Contains(symbol.Name, "sqlite3_") {
			names = append(names, symbol.Name)
		}
	}
	if err != nil || strings.Join(names, " ") != "sqlite3_ecc_init" {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestAnUnfitHostIsToldWhy(t *testing.T) {
	host := filepath.Join(t.TempDir(), "host")
	flags := append(strings.Fields(os.Getenv("CGO_CFLAGS")), "-o", host, "testdata/unfit.c", "-ldl")
	run(t, "cc", flags...)
	for version, want := range map[string]string{"3031001": "needs SQLite 3.40 or later", "3045000": "built with FTS5"} {
		if got := run(t, host, library+".so", version); !strings.Contains(got, want) {
			t.Errorf("version %s: got %q", version, got)
		}
	}
}

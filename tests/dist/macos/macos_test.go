//go:build dist

// Package macos reads the files that `make test-macos` has linked. It cannot run them.
package macos

import (
	"debug/macho"
	"slices"
	"strings"
	"testing"
)

func open(t *testing.T, name string, kind macho.Type) *macho.File {
	t.Helper()
	file, err := macho.Open("../../../build/darwin-arm64/" + name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	if file.Cpu != macho.CpuArm64 || file.Type != kind {
		t.Errorf("%s is %v for %v", name, file.Type, file.Cpu)
	}
	return file
}

func TestOnlyTheSystemIsNeeded(t *testing.T) {
	kinds := map[string]macho.Type{"ecc": macho.TypeExec, "ecc-hook": macho.TypeExec, "ecc-mcp": macho.TypeExec, "ecc.dylib": macho.TypeDylib}
	for name, kind := range kinds {
		libraries, err := open(t, name, kind).ImportedLibraries()
		if err != nil || len(libraries) == 0 {
			t.Fatal(name, libraries, err)
		}
		for _, library := range libraries {
			isSystems := strings.HasPrefix(library, "/usr/lib/") || strings.HasPrefix(library, "/System/")
			if !isSystems || strings.Contains(library, "sqlite") {
				t.Errorf("%s needs %s", name, library)
			}
		}
	}
}

func TestTheLibraryExportsOnlyItsEntryPoint(t *testing.T) {
	const external, private = 0x01, 0x10 // Bits of a symbol's type.
	var exported []string
	for _, symbol := range open(t, "ecc.dylib", macho.TypeDylib).Symtab.Syms {
		isDefined := symbol.Sect != 0
		if isDefined && symbol.Type&(external|private) == external {
			exported = append(exported, symbol.Name)
		}
		if !isDefined && strings.Contains(symbol.Name, "sqlite3") {
			t.Errorf("%s is left to the host, which may not export it", symbol.Name)
		}
	}
	if !slices.Equal(exported, []string{"_sqlite3_ecc_init"}) {
		t.Errorf("it exports %d names: %.300s", len(exported), strings.Join(exported, " "))
	}
}

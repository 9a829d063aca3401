package tests

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// rooms are the folders of core, lowest first.
var rooms = []string{"store", "model", "english", "index", "event", "handoff", "note", "recall", "brief", "upkeep"}

func TestARoomUsesOnlyThoseBeforeIt(t *testing.T) {
	level := func(path string) int {
		room, _, _ := strings.Cut(path, "/")
		return slices.Index(rooms, room)
	}
	imports := 0
	err := fs.WalkDir(os.DirFS("../core"), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		if level(path) < 0 {
			t.Errorf("core/%s is in no room", path)
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../core/"+path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			used, inCore := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "ecc/core/")
			if !inCore {
				continue
			}
			imports++
			if level(used) > level(path) {
				t.Errorf("core/%s imports core/%s, which is in a later room", path, used)
			}
		}
		return nil
	})
	if err != nil || imports == 0 {
		t.Fatalf("read %d imports: %v", imports, err)
	}
}

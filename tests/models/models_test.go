//go:build models

// Package models tests the built programs with real models, ONNX Runtime and
// llama-server. Run `make test-models`, which installs them in build/.
package models

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// patience bounds a wait for another process. It is no measure of speed.
const patience = 3 * time.Minute

// built returns the absolute path of a file in build/.
func built(t testing.TB, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", "..", "build", name))
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		t.Fatalf("%v (run make test-models)", err)
	}
	return path
}

// eventually reports whether a condition comes true.
func eventually(condition func() bool) bool {
	for start := time.Now(); time.Since(start) < patience; time.Sleep(50 * time.Millisecond) {
		if condition() {
			return true
		}
	}
	return false
}

// TestScripts runs testdata/*.txtar, each in a new project with the embedding
// models installed. $BUILD is build/.
func TestScripts(t *testing.T) {
	build := built(t, ".")
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("BUILD", build)
			env.Setenv("PATH", build+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("ECC_MODELS_DIR", filepath.Join(build, "models"))
			env.Setenv("ECC_LLAMA_SERVER", filepath.Join(build, "llama", "bin", "llama-server"))
			db, err := eccsql.Create(&project.Project{Root: env.WorkDir})
			if err != nil {
				return err
			}
			return db.Close()
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// until COMMAND... runs a command until it succeeds.
			"until": func(ts *testscript.TestScript, _ bool, args []string) {
				if !eventually(func() bool { return ts.Exec(args[0], args[1:]...) == nil }) {
					ts.Fatalf("%v never succeeded", args)
				}
			},
		},
	})
}

// Package tests drives the built programs and library from outside. Run `make test`, which builds them first.
package tests

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	_ "ecc/tests/person" // The tests approve and erase as one.
)

// built returns the absolute path of a file in build/.
func built(t testing.TB, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", "build", name))
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		t.Fatalf("%v (run make first)", err)
	}
	return path
}

// TestScripts runs testdata/*/*.txtar, each in an empty folder with an empty HOME.
// $TESTDATA is the testdata folder, and $BUILD is build/.
func TestScripts(t *testing.T) {
	scripts, _ := filepath.Glob("testdata/*/*.txtar")
	areas := map[string]bool{}
	for _, script := range scripts {
		dir := filepath.Dir(script)
		if areas[dir] {
			continue
		}
		areas[dir] = true
		t.Run(filepath.Base(dir), func(t *testing.T) {
			testscript.Run(t, testscript.Params{Dir: dir, Setup: isolate(t), Cmds: scriptCommands, RequireExplicitExec: true})
		})
	}
	if len(areas) == 0 {
		t.Fatal("no scripts found")
	}
}

// onlyEnv returns an environment of these variables, and of the one by which make cover counts a built program's run.
func onlyEnv(variables ...string) []string {
	return append(variables, "GOCOVERDIR="+os.Getenv("GOCOVERDIR"))
}

func isolate(t *testing.T) func(*testscript.Env) error {
	build := built(t, ".")
	return func(env *testscript.Env) error {
		testdata, err := filepath.Abs("testdata")
		if err != nil {
			return err
		}
		home := filepath.Join(env.WorkDir, ".home")
		env.Setenv("HOME", home)
		env.Setenv("BUILD", build)
		env.Setenv("TESTDATA", testdata)
		env.Setenv("PATH", build+string(os.PathListSeparator)+env.Getenv("PATH"))
		env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
		if err := os.MkdirAll(home, 0o700); err != nil {
			return err
		}
		identity := "[user]\nname = test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"
		return os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(identity), 0o600)
	}
}

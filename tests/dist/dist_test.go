//go:build dist

// Package dist installs each package as a user would, into an empty folder with
// an empty HOME, and does ecc's main job with it. Run `make test-dist`.
package dist

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"ecc"
)

// inherited matches the settings by which this machine reaches the network and finds its tools.
var inherited = regexp.MustCompile(`(?i)^(HF_ENDPOINT|HF_HUB_\w+|SSL_CERT_\w+|PIP_\w+|\w+_PROXY|HOST_PYTHON|INCLUDE)=`)

// TestPackages runs testdata/*.txtar. $REPO is the checkout, $DIST holds the
// packages, and $NAME starts their file names.
func TestPackages(t *testing.T) {
	repo, err := filepath.Abs(filepath.Join("..", ".."))
	check(t, err)
	// Sharing Go's caches saves the clone from compiling SQLite again.
	out, err := exec.CommandContext(t.Context(), "go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPROXY").Output()
	check(t, err)
	var settings map[string]string
	check(t, json.Unmarshal(out, &settings))
	settings["REPO"], settings["DIST"] = repo, filepath.Join(repo, "build", "dist")
	settings["VERSION"], settings["NAME"] = ecc.Version, "ecc-"+ecc.Version

	testscript.Run(t, testscript.Params{
		Files: scripts(t), RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			for name, value := range settings {
				env.Setenv(name, value)
			}
			for _, setting := range os.Environ() {
				if inherited.MatchString(setting) {
					env.Vars = append(env.Vars, setting)
				}
			}
			env.Setenv("HOME", filepath.Join(env.WorkDir, "my home")) // A space, as many have.
			return os.Mkdir(env.Getenv("HOME"), 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"claude": claude},
	})
}

// scripts returns the scripts, with each line `include PART` replaced by testdata/parts/PART.txtar.
func scripts(t *testing.T) []string {
	paths, err := filepath.Glob("testdata/*.txtar")
	check(t, err)
	folder := t.TempDir()
	for i, path := range paths {
		script, err := txtar.ParseFile(path)
		check(t, err)
		script.Comment = regexp.MustCompile(`(?m)^include \w+$`).ReplaceAllFunc(script.Comment, func(line []byte) []byte {
			part, err := txtar.ParseFile("testdata/parts/" + strings.Fields(string(line))[1] + ".txtar")
			check(t, err)
			script.Files = append(script.Files, part.Files...)
			return part.Comment
		})
		paths[i] = filepath.Join(folder, filepath.Base(path))
		check(t, os.WriteFile(paths[i], txtar.Format(script), 0o644))
	}
	return paths
}

// claude EVENT runs the hook that setup registered, as Claude Code does, with no PATH to fall back on.
func claude(ts *testscript.TestScript, _ bool, args []string) {
	var settings struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(".claude/settings.local.json")), &settings))
	if len(settings.Hooks[args[0]]) == 0 {
		ts.Fatalf("no hook is registered for %s", args[0])
	}
	ts.Check(ts.Exec("env", "PATH=/nowhere", "/bin/sh", "-c", settings.Hooks[args[0]][0].Hooks[0].Command))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

//go:build clients && linux

package clients

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A project is a Git repository that `ecc setup` has wired, with a home of its own.
type project struct {
	root, home, programs string
	environment          []string
}

// checkScript is the project's test suite. It fails, in words that only running it can reveal.
const checkScript = `echo "--- FAIL: Test$1 (0.00s)"; echo "    $1 is off by one cent"; exit 1` + "\n"

func newProject(t *testing.T, clients ...client) *project {
	t.Helper()
	if os.Getenv("ECC_CLIENTS") == "" {
		t.Fatal("ECC_CLIENTS does not name the installed clients: run make test-clients")
	}
	node, err := exec.LookPath("node")
	must(t, err)
	node, err = filepath.EvalSymlinks(node)
	must(t, err)

	base := t.TempDir()
	p := &project{root: filepath.Join(base, "shop"), home: filepath.Join(base, "home"), programs: filepath.Join(base, "Zoë O'Neil", "my app")}
	p.environment = []string{
		"HOME=" + p.home, "TMPDIR=" + t.TempDir(), "PATH=" + p.programs + ":/usr/bin:/bin",
		"LANG=C.UTF-8", "SHELL=/bin/bash", "DO_NOT_TRACK=1",
	}
	for _, program := range []string{"ecc", "ecc-hook", "ecc-mcp"} {
		built, err := os.ReadFile(filepath.Join("..", "..", "build", program))
		must(t, err)
		writeFile(t, filepath.Join(p.programs, program), string(built))
	}
	must(t, os.Symlink(node, filepath.Join(p.programs, "node")))
	writeFile(t, filepath.Join(p.root, "check.sh"), checkScript)
	writeFile(t, filepath.Join(p.home, ".gitconfig"), "[user]\nname = test\nemail = test@example.com\n")
	p.run(t, "git", "init", "--quiet")

	setup := []string{"setup"}
	for _, c := range clients {
		setup = append(setup, "--assistant", c.name)
		for name, text := range c.home {
			writeFile(t, filepath.Join(p.home, name), strings.ReplaceAll(text, "PROJECT", p.root))
		}
	}
	p.ecc(t, setup...)
	p.run(t, "git", "add", "--all")
	p.run(t, "git", "commit", "--quiet", "--message", "Start")
	return p
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	must(t, os.WriteFile(name, []byte(text), 0o755))
}

func (p *project) run(t *testing.T, program string, arguments ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Dir, command.Env, command.Stderr = p.root, p.environment, &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s%s", program, arguments, err, stdout, &stderr)
	}
	return string(stdout)
}

func (p *project) ecc(t *testing.T, arguments ...string) string {
	t.Helper()
	return p.run(t, filepath.Join(p.programs, "ecc"), arguments...)
}

// column returns the values of a query's column named value.
func (p *project) column(t *testing.T, query string) []string {
	t.Helper()
	var rows []struct{ Value string }
	must(t, json.Unmarshal([]byte(p.ecc(t, "sql", "--json", query)), &rows))
	var values []string
	for _, row := range rows {
		values = append(values, row.Value)
	}
	return values
}

// session runs a client to the end of a script, and returns the request that asked for each step.
func (p *project) session(t *testing.T, c client, arguments []string, script ...step) []request {
	t.Helper()
	command := slices.Concat(c.command, arguments)
	command[0] = filepath.Join(os.Getenv("ECC_CLIENTS"), "node_modules", command[0])
	result := sandboxed(t, p.root, slices.Concat(p.environment, c.environment), job{command, script, c.cues})
	if result.Failure != "" && !c.mayFail {
		t.Fatalf("%s: %s\n%s", c.name, result.Failure, result.Output)
	}
	if missed := slices.Index(result.Requests, request{}); missed >= 0 {
		t.Fatalf("%s did not take step %d of %d\n%s", c.name, missed+1, len(script), result.Output)
	}
	return result.Requests
}

//go:build clients && linux

package clients

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ecc/hooks"
	"ecc/hooks/wiring"
)

// The lines for Windows run here in PowerShell for Linux, which parses and pipes as it does there.
func TestHooksGetTheirPayloadInPowerShell(t *testing.T) {
	t.Parallel()
	p := newProject(t, claude)
	p.ecc(t, "capture", "prompt", "Teach the parrot to count")
	site := wiring.Site{Root: p.root, Windows: true}
	for _, name := range []string{"claude-code", "codex", "gemini-cli", "copilot", "cursor", "windsurf"} {
		a, _ := hooks.Find(name)
		start := site.Start(a, encode(object{"session_id": name, "source": "startup", "cwd": p.root}))
		shell := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("ECC_CLIENTS"), "powershell", "bin", "pwsh"), start.Arguments[1:]...)
		shell.Dir = p.root
		shell.Env = append([]string{"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1"}, p.environment...)
		shell.Stdin = strings.NewReader(start.Input)
		if out, err := shell.CombinedOutput(); err != nil || !strings.Contains(string(out), "Teach the parrot") {
			t.Errorf("%s: %v\n%s", start.Arguments, err, out)
		}
	}
	if made := p.run(t, "git", "status", "--porcelain"); made != "" {
		t.Errorf("a redirection made a file: %s", made)
	}
}

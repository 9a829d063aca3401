package wiring

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ecc/hooks"
)

// fakeHook returns the path of an ecc-hook that prints its arguments and its input.
func fakeHook(t *testing.T) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "Zoë O'Neil", `my "app" $HOME`)
	must(t, os.MkdirAll(folder, 0o755))
	program := filepath.Join(folder, "ecc-hook")
	must(t, os.WriteFile(program, []byte("#!/bin/sh\nread -r line; echo \"$#:$* $line\"\n"), 0o755))
	return program
}

func (s Start) run(path string) (string, error) {
	command := exec.Command(s.Arguments[0], s.Arguments[1:]...)
	command.Env = []string{"PATH=" + path}
	command.Stdin = strings.NewReader(s.Input)
	out, err := command.CombinedOutput()
	return string(out), err
}

func TestEachHookGetsItsPayloadInARealShell(t *testing.T) {
	s := Site{Root: t.TempDir(), Hook: fakeHook(t)}
	for _, a := range named("claude-code", "codex", "gemini-cli", "copilot", "cursor", "windsurf", "antigravity") {
		start := s.Start(a, "{}")
		if out, err := start.run(filepath.Dir(s.Hook)); err != nil || out != "2:"+a.Name+" "+a.Events[0]+" {}\n" {
			t.Errorf("%s: %q, %v", start.Arguments, out, err)
		}
	}
	// Cursor runs Claude Code's hooks too, in its own way.
	start := s.Start(named("claude-code")[0], "")
	start.Arguments[2] += " <<'CURSOR_HOOK_EOF'\n{}\nCURSOR_HOOK_EOF"
	if out, err := start.run(""); err != nil || out != "2:claude-code SessionStart {}\n" {
		t.Errorf("%s: %q, %v", start.Arguments, out, err)
	}
}

func TestHooksSucceedWithoutEcc(t *testing.T) {
	s := Site{Root: t.TempDir(), Hook: "/gone/ecc-hook"}
	for _, a := range named("claude-code", "codex", "gemini-cli", "copilot", "antigravity") {
		out, err := s.Start(a, "{}").run(t.TempDir())
		if isQuiet := out == "" || a.Name == "antigravity"; err != nil || !isQuiet {
			t.Errorf("%s: %q, %v", a.Name, out, err)
		}
	}
}

func TestCommittedFilesAreTheSameOnEverySystem(t *testing.T) {
	s := newSite(t, nil)
	apply(t, s.Install(hooks.Assistants))
	s.Windows = true
	for hook, want := range map[string]string{
		`C:\Users\Zoë\ecc-hook.exe`:     `"C:/Users/Zoë/ecc-hook.exe claude-code Stop `,
		`C:\Program Files\ecc-hook.exe`: `"ecc-hook claude-code Stop `,
	} {
		s.Hook = hook
		plan := s.Install(hooks.Assistants)
		apply(t, plan)
		if changes := plan.Changes(); len(changes) != 1 || changes[0].Path != ".claude/settings.local.json" {
			t.Errorf("setup on Windows changed %v", changes)
		}
		if got := readTree(t, s.Root)[".claude/settings.local.json"]; !strings.Contains(got, want) || strings.Count(got, "claude-code Stop ") != 1 {
			t.Errorf("want %s once in %s", want, got)
		}
	}
}

func TestEarlierCommandsAreCorrectedInPlace(t *testing.T) {
	command := regexp.MustCompile(`"command": "(?:\{ )?('[^']*'|ecc-hook) (\S+ \w+).*"(?:,\n *"(?:commandWindows|powershell)": ".*")?`)
	for _, ending := range []string{" 2>/dev/null || true", "; exit 0"} {
		s := newSite(t, nil)
		apply(t, s.Install(hooks.Assistants))
		want := readTree(t, s.Root)
		for _, a := range hooks.Assistants {
			tree{a.HookFile: command.ReplaceAllString(want[a.HookFile], `"command": "$1 $2`+ending+`"`)}.write(t, s.Root)
		}
		plan := s.Install(hooks.Assistants)
		if len(plan.Changes()) != 7 {
			t.Errorf("with %q, setup changes only %v", ending, plan.Changes())
		}
		apply(t, plan)
		got := readTree(t, s.Root)
		for _, a := range hooks.Assistants {
			if commands := regexp.MustCompile(`".*ecc-hook.*"`); strings.Join(commands.FindAllString(got[a.HookFile], -1), "\n") != strings.Join(commands.FindAllString(want[a.HookFile], -1), "\n") {
				t.Errorf("%s became %s", a.HookFile, got[a.HookFile])
			}
		}
	}
}

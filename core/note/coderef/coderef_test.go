package coderef_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"ecc/core/note/coderef"
)

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func git(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func TestRelative(t *testing.T) {
	for ref, want := range map[string]string{
		"./src/a.go": "src/a.go", `src\a.go`: "src/a.go", "/work/app/src/a.go:12": "src/a.go:12", "src/": "src",
		"https://example.com/a": "https://example.com/a", "../a.go": "", "/etc/passwd": "", "~/a": "", "": "",
	} {
		if got, err := coderef.Relative(ref, "/work/app"); got != want || (err != nil) != (want == "") {
			t.Errorf("Relative(%q) = %q, %v; want %q", ref, got, err, want)
		}
	}
}

func TestCheck(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.go", "one\ntwo\n")
	ref := coderef.Ref{Path: "a.go:2"}
	ref.Hash = coderef.NewTree(dir).Hash(ref)
	for text, want := range map[string]coderef.State{"one\r\ntwo\r\n": coderef.Fresh, "one\nsix\n": coderef.Changed} {
		write(t, dir, "a.go", text)
		if got := coderef.NewTree(dir).Check(ref); got != want {
			t.Errorf("with %q: %q, want %q", text, got, want)
		}
	}
	other := t.TempDir()
	if err := os.Symlink(filepath.Join(dir, "a.go"), filepath.Join(other, "a.go")); err != nil {
		t.Fatal(err)
	}
	if got := coderef.NewTree(other).Check(ref); got != coderef.Gone {
		t.Errorf("a link out of the tree: %q, want gone", got)
	}
}

func TestRenamesAreFollowedAndRunNoProgram(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.go", "package a\n")
	write(t, dir, ".gitattributes", "* diff=x filter=x\n")
	git(t, dir, "init", "-q")
	git(t, dir, "add", ".")
	git(t, dir, "commit", "-qm", "add")
	git(t, dir, "mv", "a.go", "b ü.go")
	git(t, dir, "commit", "-qm", "move")
	git(t, dir, "mv", "b ü.go", "c.go")
	for _, setting := range []string{"core.fsmonitor", "core.pager", "diff.external", "diff.x.textconv", "filter.x.clean"} {
		git(t, dir, "config", setting, "touch ran; true")
	}
	got, err := coderef.Renames(dir)
	if want := map[string]string{"a.go": "c.go", "b ü.go": "c.go"}; err != nil || !maps.Equal(got, want) {
		t.Errorf("Renames = %v, %v; want %v", got, err, want)
	}
	for path, want := range map[string]bool{"a.go": true, "c.go": false} {
		if got, err := coderef.Committed(dir, path); got != want || err != nil {
			t.Errorf("Committed(%s) = %v, %v", path, got, err)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("the repository's settings ran a program")
	}
}

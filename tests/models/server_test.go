//go:build models

package models

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"ecc/core/model/llm"
	"ecc/internal/config"
	"ecc/internal/project"
	eccsql "ecc/sql"
)

// ownModel returns the test model under a new name, and a way to ask whether any process has that in its arguments.
func ownModel(t *testing.T) (path string, isServed func() bool) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "model.gguf")
	check(t, os.Symlink(built(t, "smollm2.gguf"), path))
	return path, func() bool { return exec.Command("pgrep", "-f", path).Run() == nil }
}

func TestServerFollowsSchemaAndStops(t *testing.T) {
	model, isServed := ownModel(t)
	cfg := config.Config{LlamaServer: built(t, "llama/bin"), ModelSeconds: int(patience.Seconds())}
	var answer struct{ Capital string }
	check(t, llm.Serve(t.Context(), cfg, model, func(client *llm.Client) error {
		if !isServed() {
			t.Error("the server is not among the processes")
		}
		return client.Ask(t.Context(), llm.Question{
			Instructions: "Answer in JSON.",
			Input:        "What is the capital of France?",
			Schema:       json.RawMessage(`{"type": "object", "required": ["capital"], "properties": {"capital": {"enum": ["Lima", "Paris", "Oslo"]}}}`),
		}, &answer)
	}))
	if answer.Capital != "Paris" {
		t.Errorf("the model answered %q", answer.Capital)
	}
	if !eventually(func() bool { return !isServed() }) {
		t.Error("the server is still running")
	}
}

func TestServerEndsWhenEccIsKilled(t *testing.T) {
	model, isServed := ownModel(t)
	p := &project.Project{Root: t.TempDir()}
	db, err := eccsql.Create(p)
	check(t, err)
	defer db.Close()
	_, err = db.Exec(`SELECT ecc_capture('{"session": "s", "kind": "prompt", "text": "Move the billing service over to webhooks."}')`)
	check(t, err)

	temporary, err := os.MkdirTemp("", "ecc") // t.TempDir is too long for a socket
	check(t, err)
	defer os.RemoveAll(temporary)
	ecc := exec.Command(built(t, "ecc"), "synthesize", "--project-dir", p.Root)
	ecc.Env = []string{"HOME=" + t.TempDir(), "PATH=" + built(t, "llama/bin") + ":/usr/bin:/bin", "TMPDIR=" + temporary, "ECC_GGUF=" + model}
	check(t, ecc.Start())
	var sockets []string
	if !eventually(func() bool {
		sockets, _ = filepath.Glob(filepath.Join(temporary, "*", "*.sock"))
		return len(sockets) > 0
	}) {
		t.Fatal("the server never listened")
	}
	folder, err := os.Stat(filepath.Dir(sockets[0]))
	check(t, err)
	if folder.Mode().Perm() != 0o700 || !isServed() {
		t.Errorf("the socket's folder has mode %v; a server is running: %v", folder.Mode(), isServed())
	}

	check(t, ecc.Process.Kill())
	if ecc.Wait() == nil {
		t.Fatal("ecc finished before it was killed")
	}
	if !eventually(func() bool { return !isServed() }) {
		t.Error("the server outlived ecc")
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

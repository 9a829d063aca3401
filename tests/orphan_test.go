package tests

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Each program is given one end of a pipe, which whatever it starts inherits. The pipe closes when the last of them has ended.
func TestNoProcessRemains(t *testing.T) {
	m := newMemory(t)
	t.Setenv("ECC_TIER", "tier4") // With no endpoint: the hooks start the background worker, which soon gives up.
	watched, inherited, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer watched.Close()
	run := func(input, program string, args ...string) {
		command := exec.CommandContext(t.Context(), built(t, program), args...)
		command.Dir, command.Stdin, command.ExtraFiles = m.Root, strings.NewReader(input), []*os.File{inherited}
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s %s: %v\n%s", program, args, err, out)
		}
	}
	for i := range 25 {
		for _, event := range []string{"SessionStart", "UserPromptSubmit", "Stop", "SessionEnd"} {
			run(fmt.Sprintf(`{"session_id":"s%d","prompt":"Add a total to cart %[1]d"}`, i), "ecc-hook", "claude-code", event)
		}
	}
	run(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"recall"}}`+"\n", "ecc", "mcp")

	const patience = 3 * time.Minute // No measure of speed.
	if err := errors.Join(inherited.Close(), watched.SetReadDeadline(time.Now().Add(patience))); err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadAll(watched); err != nil {
		t.Errorf("a process is still running: %v", err)
	}
	if log := m.hookFailures(); !strings.Contains(log, "ecc background") {
		t.Errorf("the background worker never ran, so this proves little: %q", log)
	}
}

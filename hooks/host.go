package hooks

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"
)

// Host returns the assistant that really sent a payload. Copilot, Cursor and
// Windsurf also run the hooks in Claude Code's files. The payload decides where
// it can, since a variable is inherited by an assistant started inside another.
func (a Assistant) Host(payload []byte, getenv func(string) string) Assistant {
	if a.Name != "claude-code" {
		return a
	}
	p, name := gjson.ParseBytes(payload), a.Name
	fromClaude := p.Get("transcript_path").Exists()
	switch {
	case p.Get("cursor_version").Exists():
		name = "cursor"
	case !fromClaude && getenv("DEVIN_PROJECT_DIR") != "":
		name = "windsurf"
	case p.Get("timestamp").Exists(), !fromClaude && getenv("COPILOT_CLI") != "":
		name = "copilot"
	}
	host, _ := Find(name)
	return host
}

// WiredIn reports whether the assistant's own hook file in a worktree runs ecc-hook.
func (a Assistant) WiredIn(root string) bool {
	config, err := os.ReadFile(filepath.Join(root, filepath.FromSlash(a.HookFile)))
	return err == nil && bytes.Contains(config, []byte("ecc-hook"))
}

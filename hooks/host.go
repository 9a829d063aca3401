package hooks

import (
	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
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

// Folder returns the folder that a payload of any assistant's names, or "". It costs far less than [Assistant.Read].
func Folder(payload []byte) string {
	return activity.Field(gjson.ParseBytes(payload), "workspace_roots.0", "workspacePaths.0", "cwd").Str
}

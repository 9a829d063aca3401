package hooks

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// A Level is where a hook is registered. It is also ecc-hook's first argument, unless it is empty.
type Level string

// The levels. A hook does nothing if the same event reaches ecc from an earlier one.
const (
	// User comes first because it is always loaded, and a project's files only in a folder that is trusted.
	User    Level = "--user"
	Project Level = ""
	Plugin  Level = "--plugin"
)

// A userConfig is where an assistant keeps a person's own settings.
type userConfig struct {
	inHome string
	// variable moves the folder, to its value followed by inVariable.
	variable, inVariable string
	hookFile             string
}

var userConfigs = map[string]userConfig{
	"claude-code": {".claude", "CLAUDE_CONFIG_DIR", "", "settings.json"},
	"codex":       {".codex", "CODEX_HOME", "", "hooks.json"},
	"gemini-cli":  {".gemini", "GEMINI_CLI_HOME", ".gemini", "settings.json"},
	"copilot":     {".copilot", "COPILOT_HOME", "", "hooks/ecc.json"},
	"opencode":    {".config/opencode", "XDG_CONFIG_HOME", "opencode", "plugins/ecc-user.js"},
	"kilo":        {".config/kilo", "XDG_CONFIG_HOME", "kilo", "plugins/ecc-user.js"},
	"cursor":      {".cursor", "", "", "hooks.json"},
	"windsurf":    {".config/devin", "XDG_CONFIG_HOME", "devin", "config.json"},
	"antigravity": {".gemini/config", "", "", "hooks.json"},
}

// UserFolder returns the folder of the person's own settings for the assistant, or "" if there is no home folder.
func (a Assistant) UserFolder() string {
	config := userConfigs[a.Name]
	if a.Name == "windsurf" && runtime.GOOS == "windows" {
		config.variable = "APPDATA"
	}
	if moved := os.Getenv(config.variable); filepath.IsAbs(moved) {
		return filepath.Join(moved, config.inVariable)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, config.inHome)
}

// UserHookFile is the file in [Assistant.UserFolder] that holds hooks.
func (a Assistant) UserHookFile() string { return userConfigs[a.Name].hookFile }

// A Registration is one assistant's hooks at one level.
type Registration struct {
	Assistant Assistant
	Level     Level
}

// Yields reports whether the host, in the checkout at root, also sends the event to a registration that comes before this one.
func (r Registration) Yields(host Assistant, event, root string) bool {
	if slices.Contains(host.LegacyEvents, event) {
		return false
	}
	loaded := []Registration{{host, User}, {host, Project}}
	claude, _ := Find("claude-code")
	switch host.Name {
	case "cursor", "windsurf":
		loaded = append(loaded, Registration{claude, User}, Registration{claude, Project})
	case "copilot":
		loaded = append(loaded, Registration{claude, Project})
	}
	for _, other := range loaded {
		if other.Assistant.Name == r.Assistant.Name && other.Level == r.Level {
			return false
		}
		if other.isWired(root) {
			return true
		}
	}
	return false
}

func (r Registration) isWired(root string) bool {
	folder, file, mark := root, r.Assistant.HookFile, "ecc-hook"
	if r.Level == User {
		folder = r.Assistant.UserFolder()
		file = r.Assistant.UserHookFile()
		mark = string(User) + " " + r.Assistant.Name
	}
	if folder == "" {
		return false
	}
	config, err := os.ReadFile(filepath.Join(folder, filepath.FromSlash(file)))
	return err == nil && bytes.Contains(config, []byte(mark))
}

package hooks

import (
	"bytes"
	"cmp"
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

// UserFolder returns the folder of the person's own settings for the assistant, or "" if there is no home folder.
func (a Assistant) UserFolder() string {
	config := a.Setup.User
	if runtime.GOOS == "windows" {
		config.Variable = cmp.Or(config.WindowsVariable, config.Variable)
	}
	if moved := os.Getenv(config.Variable); filepath.IsAbs(moved) {
		return filepath.Join(moved, config.InVariable)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, config.InHome)
}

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
	for _, level := range host.runsClaudeHooks {
		loaded = append(loaded, Registration{claudeCodeRow, level})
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
		file = r.Assistant.Setup.User.HookFile
		mark = string(User) + " " + r.Assistant.Name
	}
	if folder == "" {
		return false
	}
	config, err := os.ReadFile(filepath.Join(folder, filepath.FromSlash(file)))
	return err == nil && bytes.Contains(config, []byte(mark))
}

package wiring

import (
	"os"
	"path/filepath"
	"strings"

	"ecc/hooks"
)

// statusLine is ecc's line in Claude Code's status bar. It never replaces another.
type statusLine struct{}

const statusCommand = "ecc status --line"

func (statusLine) add(text string) (string, error) {
	d, err := openDocument(text, "")
	if err != nil {
		return "", err
	}
	if member(&d.root, "statusLine") == nil {
		err = d.insert(&d.root, "statusLine", `{"type":"command","command":`+quote(statusCommand)+`}`)
	}
	return d.text, err
}

func (statusLine) remove(text string) (string, error) {
	if !strings.Contains(text, statusCommand) {
		return text, nil
	}
	d, err := parseDocument(text)
	if err != nil || literal(member(&d.root, "statusLine", "command")) != statusCommand {
		return text, err
	}
	err = d.cutBranch(d.route(member(&d.root, "statusLine")))
	return closeDocument(d, ""), err
}

// statusLineIn has no snippet, which would take the place of the hooks' for the same file.
func (s Site) statusLineIn(path string) target {
	return target{part: optional{statusLine{}, s.StatusLine}, paths: []string{path}}
}

// HasStatusLine reports whether Claude Code has a status line at this site, from any of the files that it reads there.
func (s Site) HasStatusLine() bool {
	claude, _ := hooks.Find("claude-code")
	files := []string{filepath.Join(claude.UserFolder(), claude.Setup.User.HookFile)}
	if s.Level == hooks.Project {
		files = append(files, filepath.Join(s.Root, ".claude", "settings.json"), filepath.Join(s.Root, claude.HookFile))
	}
	for _, file := range files {
		if settings, _ := os.ReadFile(file); strings.Contains(string(settings), `"statusLine"`) {
			return true
		}
	}
	return false
}

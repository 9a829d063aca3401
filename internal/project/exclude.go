package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// exclusions go in Git's info/exclude, which holds on every branch and in every worktree.
// They name each file, since a rule with "!" would overrule what the user ignores.
const exclusions = `# ecc: private to this machine
**/.engram-cc/ecc.db*
**/.engram-cc/handoff.yaml
**/.engram-cc/working.yaml
**/.engram-cc/failures.log
**/.engram-cc/spool/
**/.engram-cc/jobs/
**/.engram-cc/brief-owed/
**/.engram-cc/assistant-configs/
**/.engram-cc/engram-cc-backup/
**/.engram-cc/**/*.tmp
`

func (h *gitHome) excludeFile() string { return filepath.Join(h.common, "info", "exclude") }

// exclude appends to the file, which may be a link that the user made.
func (h *gitHome) exclude() error {
	rules, err := os.ReadFile(h.excludeFile())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if strings.Contains(strings.ReplaceAll(string(rules), "\r\n", "\n"), exclusions) {
		return nil
	}
	addition := exclusions
	if len(rules) > 0 && rules[len(rules)-1] != '\n' {
		addition = "\n" + addition
	}
	if err := os.MkdirAll(filepath.Dir(h.excludeFile()), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(h.excludeFile(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(addition)
	return errors.Join(err, file.Close())
}

// LeaveGit removes the project's empty private folder from Git's, and with the repository's last
// project ecc's lines in info/exclude. The lines stay while a linked worktree may hold private files.
func (p *Project) LeaveGit() error {
	h := p.git()
	if h == nil {
		return nil
	}
	// Folders go only if they are empty.
	_ = os.Remove(h.private().Path(""))
	_ = os.Remove(filepath.Join(h.common, nestedFolder))
	top := Private{h.common, gitPrivateFolder}
	if exists(top.Path(Database)) || exists(filepath.Join(h.common, nestedFolder)) {
		return nil
	}
	_ = os.Remove(filepath.Join(h.common, mainFile))
	_ = os.Remove(top.Path(""))
	rules, _ := os.ReadFile(h.excludeFile()) // What cannot be read is left alone.
	if !strings.Contains(string(rules), exclusions) || exists(filepath.Join(h.common, "worktrees")) {
		return nil
	}
	return os.WriteFile(h.excludeFile(), []byte(strings.ReplaceAll(string(rules), exclusions, "")), 0o644)
}

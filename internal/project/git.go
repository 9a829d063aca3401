package project

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Branch returns the branch that is checked out, or "" if HEAD is detached or there is no repository.
// The checkout may be a folder inside one.
func (c Checkout) Branch() string {
	for dir := c.Dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		gitDir, _ := gitFolder(dir)
		head, err := os.ReadFile(filepath.Join(gitDir, "HEAD"))
		if err != nil {
			continue
		}
		branch, isBranch := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: refs/heads/")
		if !isBranch {
			return ""
		}
		if branch == ".invalid" { // The references are in a reftable, which only Git reads.
			branch, _ = c.Git("branch", "--show-current")
		}
		return strings.TrimSpace(branch)
	}
	return ""
}

// WorktreeFile returns the path of the .git file of the linked worktree that the checkout is in, or "".
func (c Checkout) WorktreeFile() string {
	if r := repositoryAround(c.Dir); r != nil && r.worktree != "" && exists(c.Dir) {
		return filepath.Join(r.top, ".git")
	}
	return ""
}

// Git runs a read-only git command in the checkout and returns its output.
func (c Checkout) Git(args ...string) (string, error) {
	// core.fsmonitor is the one setting through which a reading command runs a program.
	fixed := []string{"-C", c.Dir, "--no-optional-locks", "-c", "core.fsmonitor=false"}
	out, err := exec.CommandContext(context.Background(), "git", append(fixed, args...)...).Output()
	return string(out), err
}

// rootCommit returns the commit that every full clone starts from, or "".
func (c Checkout) rootCommit() string {
	if shallow, _ := c.Git("rev-parse", "--is-shallow-repository"); strings.TrimSpace(shallow) != "false" {
		return ""
	}
	out, err := c.Git("rev-list", "--first-parent", "--max-parents=0", "HEAD")
	if roots := strings.Fields(out); err == nil && len(roots) > 0 {
		return slices.Min(roots)
	}
	return ""
}

package project

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// isRepository reports whether dir is the top of a repository of its own. A
// submodule is not: it is part of the project around it.
func isRepository(dir string) bool {
	if gitDir, ok := gitPointer(dir); ok {
		return !strings.Contains(filepath.ToSlash(gitDir), "/modules/")
	}
	return exists(filepath.Join(dir, ".git"))
}

// gitPointer returns the folder that dir's .git names, if .git is a file.
func gitPointer(dir string) (string, bool) {
	return readPointer(dir, ".git", "gitdir:")
}

// linkedWorktree returns the main checkout and Git's name for the worktree at
// dir. It reads Git's files, since a hook has no time to run git.
func linkedWorktree(dir string) (main, name string, ok bool) {
	gitDir, ok := gitPointer(dir)
	if !ok {
		return "", "", false
	}
	common, ok := readPointer(gitDir, "commondir", "")
	if !ok {
		return "", "", false
	}
	common, err := filepath.EvalSymlinks(common)
	if err != nil {
		return "", "", false
	}
	if filepath.Base(common) == ".git" {
		common = filepath.Dir(common)
	} // A bare repository has no main checkout, and keeps the database itself.
	return common, filepath.Base(gitDir), true
}

// readPointer reads a file in dir that holds a path, absolute or relative to dir.
func readPointer(dir, file, prefix string) (string, bool) {
	data, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		return "", false
	}
	path := filepath.FromSlash(strings.TrimSpace(strings.TrimPrefix(string(data), prefix)))
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return path, true
}

// Branch returns the branch that is checked out, or "" if HEAD is detached or there is no repository.
// The checkout may be a folder inside one.
func (c Checkout) Branch() string {
	for dir := c.Dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		gitDir, isFile := gitPointer(dir)
		if !isFile {
			gitDir = filepath.Join(dir, ".git")
		}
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

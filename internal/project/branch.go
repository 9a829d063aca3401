package project

import (
	"os"
	"path/filepath"
	"strings"
)

// HasBranch reports whether the repository has a local branch of this name. It reads Git's files where it can.
func (c Checkout) HasBranch(name string) bool {
	ref := "refs/heads/" + name
	gitDir := filepath.Join(c.Dir, ".git")
	if !filepath.IsLocal(name) {
		return false
	}
	if info, err := os.Stat(filepath.Join(gitDir, "refs", "heads")); err != nil || !info.IsDir() {
		_, err := c.Git("show-ref", "--verify", "--quiet", ref)
		return err == nil
	}
	if info, err := os.Stat(filepath.Join(gitDir, filepath.FromSlash(ref))); err == nil {
		return !info.IsDir()
	}
	packed, _ := os.ReadFile(filepath.Join(gitDir, "packed-refs")) // There is none until Git first packs.
	return strings.Contains(string(packed), " "+ref+"\n")
}

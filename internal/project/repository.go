package project

import (
	"os"
	"path/filepath"
	"strings"
)

// mainFile, in Git's common folder, names the main checkout where Git keeps no
// record of it, as after `git clone --separate-git-dir`.
const mainFile = gitPrivateFolder + "/main-checkout"

// A repository is a Git checkout. It is read from Git's files, since a hook has no time to run git.
type repository struct {
	top      string // the checkout's folder
	common   string // the folder that all of its worktrees share
	worktree string // Git's name for a linked worktree, or ""
}

// repositoryAt returns the checkout whose top is dir, or nil.
func repositoryAt(dir string) *repository {
	gitDir, ok := gitFolder(dir)
	if !ok {
		return nil
	}
	r := &repository{top: dir, common: gitDir}
	if common, isLinked := readPointer(gitDir, "commondir", ""); isLinked {
		r.common, r.worktree = common, filepath.Base(gitDir)
	}
	var err error
	if r.common, err = filepath.EvalSymlinks(r.common); err != nil {
		return nil
	}
	return r
}

// repositoryAround returns the nearest checkout that holds dir, or nil.
func repositoryAround(dir string) *repository {
	for at := range upwards(dir) {
		if r := repositoryAt(at); r != nil {
			return r
		}
	}
	// Only now can it be a bare repository, and not one that a clone has among its files.
	if isGitFolder(dir) {
		return &repository{top: dir, common: dir}
	}
	return nil
}

// main returns the main checkout. A bare repository has none, and stands in for it.
func (r *repository) main() string {
	if r.worktree == "" {
		return r.top
	}
	return mainCheckout(r.common)
}

// project returns the project whose folder in this checkout is dir.
func (r *repository) project(dir string) (*Project, Checkout) {
	below, _ := filepath.Rel(r.top, dir) // Both are absolute.
	p := &Project{Root: filepath.Join(r.main(), below), home: &gitHome{common: r.common, below: below}}
	if r.worktree != "" && below != "." {
		p.home.twin = dir
	}
	return p, Checkout{Dir: dir, Worktree: r.worktree}
}

func mainCheckout(common string) string {
	if dir, ok := readPointer(common, mainFile, ""); ok && isMainOf(dir, common) {
		return dir
	}
	if filepath.Base(common) == ".git" {
		return filepath.Dir(common)
	}
	// A submodule's config names its checkout.
	config, _ := os.ReadFile(filepath.Join(common, "config"))
	for line := range strings.Lines(string(config)) {
		if value, ok := strings.CutPrefix(line, "\tworktree = "); ok {
			if dir := from(common, strings.Trim(value, "\"\r\n")); isMainOf(dir, common) {
				return dir
			}
		}
	}
	return common
}

func isMainOf(dir, common string) bool {
	r := repositoryAt(dir)
	return r != nil && r.worktree == "" && r.common == common
}

// gitFolder returns the folder that dir's .git is, or names.
func gitFolder(dir string) (string, bool) {
	gitDir, isFile := readPointer(dir, ".git", "gitdir:")
	if !isFile {
		gitDir = filepath.Join(dir, ".git")
	}
	_, err := os.Stat(filepath.Join(gitDir, "HEAD"))
	return gitDir, err == nil
}

// isRepository reports whether dir is the top of a repository of its own. A
// submodule is not: it is part of the project around it.
func isRepository(dir string) bool {
	if gitDir, isFile := readPointer(dir, ".git", "gitdir:"); isFile {
		isLinkedWorktree := exists(filepath.Join(gitDir, "commondir"))
		return isLinkedWorktree || !strings.Contains(filepath.ToSlash(gitDir), "/modules/")
	}
	return exists(filepath.Join(dir, ".git"))
}

// readPointer reads a file in dir that holds a path, absolute or relative to dir.
func readPointer(dir, file, prefix string) (string, bool) {
	data, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		return "", false
	}
	return from(dir, strings.TrimSpace(strings.TrimPrefix(string(data), prefix))), true
}

// from returns where path leads from dir.
func from(dir, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// towards returns a path that leads from dir to target, and still does when both move together.
func towards(dir, target string) string {
	if relative, err := filepath.Rel(dir, target); err == nil {
		return relative
	}
	return target // It is on another drive.
}

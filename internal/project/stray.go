package project

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A database on its way into Git's folder has these names in turn.
const (
	// LeavingSuffix ends its name in the worktree once no program can write to it.
	LeavingSuffix = ".leaving"
	// Arrived is its name in the private folder until it is the project's database.
	Arrived = Database + ".arrived"
)

// formerFolders returns where a Git project's private files may lie outside its private folder.
// Release 0.1 kept them in the main checkout, gave each worktree of a nested project its own, and
// took a Git folder that is not named .git for the main checkout.
func (p *Project) formerFolders() []Checkout {
	h := p.git()
	if h == nil {
		return nil
	}
	folders := []Checkout{p.Main()}
	if h.twin != "" {
		folders = append(folders, Checkout{Dir: h.twin})
	}
	if h.below == "." && h.common != p.Root && filepath.Base(h.common) != ".git" {
		folders = append(folders, Checkout{Dir: h.common})
	}
	return folders
}

// Strays returns the path of each database that lies in a worktree of a Git project, or is leaving it:
// an older release's, a restored backup, or one that a program made where the link was missing.
// A file that Git brought is not among them.
func (p *Project) Strays() []string {
	var paths []string
	for _, c := range p.formerFolders() {
		for _, name := range []string{DatabaseFile, DatabaseFile + LeavingSuffix} {
			if c.hasPlainFile(name) && p.madeHere(c, name) {
				paths = append(paths, filepath.Join(c.Dir, name))
			}
		}
	}
	return paths
}

// madeHere reports whether a file is this copy's own rather than Git's. A database that was committed
// by accident still is, in a project that was set up here and has no other.
func (p *Project) madeHere(c Checkout, name string) bool {
	wasSetUp := !exists(p.Private().Path(Database)) && exists(filepath.Join(c.Dir, SnippetFolder))
	return !c.Tracks(name) || wasSetUp && !c.Tracks(SnippetFolder)
}

// Tracks reports whether Git's index has the file, or a file in the folder, in any letter case.
func (c Checkout) Tracks(name string) bool {
	listed, _ := c.Git("ls-files", "--", ":(icase)"+name) // Without Git nothing was cloned.
	return listed != ""
}

func (c Checkout) hasPlainFile(name string) bool {
	file, err := os.Lstat(filepath.Join(c.Dir, name))
	if err != nil || !file.Mode().IsRegular() {
		return false
	}
	folder, err := os.Lstat(filepath.Join(c.Dir, Folder))
	return err == nil && folder.IsDir()
}

// DatabasePath returns where the project's database is, or will be made.
func (p *Project) DatabasePath() string {
	own := p.Private().Path(Database)
	if exists(own) {
		return own
	}
	if strays := p.Strays(); len(strays) > 0 && filepath.Base(strays[0]) == Database {
		return strays[0]
	}
	return own
}

// HasDatabase reports whether the project has a database, if only one that is being moved.
func (p *Project) HasDatabase() bool {
	own := p.Private().Path(Database)
	// After the first look, these follow the order of a move, which therefore cannot slip between them.
	return exists(own) || len(p.Strays()) > 0 || exists(p.Private().Path(Arrived)) || exists(own)
}

// gather moves the other private files that are left in a worktree. What cannot be moved stays for the next time.
func (p *Project) gather() {
	for _, c := range p.formerFolders() {
		former := c.InWorktree()
		for _, top := range former.Glob("*") {
			isPrivate := slices.Contains([]string{SpoolFolder, Failures, JobFolder, OwedFolder}, top)
			isDamaged := strings.HasPrefix(top, Database+".damaged-")
			if !isPrivate && !isDamaged || c.Tracks(path.Join(Folder, top)) {
				continue
			}
			for _, name := range append(former.Glob(top+"/*"), top) {
				_ = p.takeFrom(c, name)
			}
		}
	}
}

// takeFrom moves one file out of ecc's folder in a checkout, or removes an empty folder there.
func (p *Project) takeFrom(c Checkout, name string) error {
	former := c.InWorktree()
	if !c.hasPlainFile(path.Join(Folder, name)) {
		return former.Remove(name)
	}
	source, err := os.OpenInRoot(c.Dir, path.Join(Folder, name))
	if err != nil {
		return err
	}
	if err := errors.Join(p.Private().Copy(name, source), source.Close()); err != nil {
		return err
	}
	return former.Remove(name)
}

package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ecc/internal/config"
	"ecc/internal/project"
	"ecc/internal/projects"
)

// A purge is the deletion of a project's memory.
type purge struct {
	project *project.Project
	names   []string // in the main checkout
	private []string // in Git's folder
	mirror  string   // the copy of the person's remote, if there is one
}

// planPurge lists what ecc wrote, by name: the folder may be engram-cc's too.
func planPurge(p *project.Project) (purge, error) {
	if err := errors.Join(p.RefuseLinks(), p.FollowRename()); err != nil {
		return purge{}, err
	}
	own := []string{project.Database + "*", project.SpoolFolder, project.Failures, project.OwedFolder, project.JobFolder, project.BookmarkFolder}
	if p.HasDatabase() { // Until then, files of these names are engram-cc's.
		own = slices.Concat(own, engramCCShared, []string{"*.lock", "*.tmp"})
	}
	patterns := []string{project.MemoryFolder, project.ConfigFile}
	for _, name := range own {
		patterns = append(patterns, path.Join(project.Folder, name))
	}
	if len(engramCCDatabases(p)) == 0 { // They are found by the id, and hidden by the .gitignore.
		patterns = append(patterns, project.IDFile, project.Folder+"/.gitignore")
	}
	var names []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(os.DirFS(p.Root), pattern) // The patterns are valid.
		names = append(names, matches...)
	}
	slices.Sort(names)
	g := purge{project: p, names: slices.Compact(names), private: p.GitContents()}
	if _, err := os.Stat(config.MirrorDir(p)); err == nil {
		g.mirror = config.MirrorDir(p)
	}
	return g, nil
}

func (g purge) paths() []string {
	var paths []string
	for _, name := range g.names {
		paths = append(paths, g.project.Path(name))
	}
	for _, name := range g.private {
		paths = append(paths, g.project.Private().Path(name))
	}
	if g.mirror != "" {
		paths = append(paths, g.mirror)
	}
	return paths
}

// stakes returns what would go that the person in this checkout may not have in mind.
func (g purge) stakes(here project.Checkout) []string {
	var stakes []string
	if others := otherWorktrees(here); len(others) > 0 {
		stakes = append(stakes, "the memory of "+strings.Join(others, " and "))
	}
	if g.hasUncommittedNotes() {
		stakes = append(stakes, "approved notes in "+g.project.Path(project.MemoryFolder)+" that are not committed")
	}
	return stakes
}

func otherWorktrees(here project.Checkout) []string {
	top, _ := here.Git("rev-parse", "--show-toplevel")
	listing, _ := here.Git("worktree", "list", "--porcelain") // Outside Git there are none.
	var all []string
	for line := range strings.Lines(listing) {
		if dir, ok := strings.CutPrefix(line, "worktree "); ok {
			all = append(all, strings.TrimSpace(dir))
		}
	}
	if here.Worktree == "" { // The first is the main checkout, which Git may know by another name.
		return all[min(1, len(all)):]
	}
	others := slices.DeleteFunc(all, func(dir string) bool { return dir == strings.TrimSpace(top) })
	if len(others) == 0 {
		return []string{"the main checkout"}
	}
	return others
}

// hasUncommittedNotes is true of any note file that Git cannot say it has, as in a project without Git.
func (g purge) hasUncommittedNotes() bool {
	hasNotes := false
	_ = filepath.WalkDir(g.project.Path(project.MemoryFolder), func(_ string, entry fs.DirEntry, err error) error {
		hasNotes = hasNotes || err == nil && !entry.IsDir()
		return nil
	})
	if !hasNotes {
		return false
	}
	changes, err := g.project.Main().Git("status", "--porcelain", "--ignored", "--untracked-files=all", "--", project.MemoryFolder)
	return err != nil || changes != ""
}

// confirmPurge returns an error unless the purge may go ahead. Off a terminal it may, if nothing is at stake.
func (a *app) confirmPurge(g purge, here project.Checkout) error {
	if len(g.paths()) == 0 {
		return nil
	}
	stakes := strings.Join(g.stakes(here), ", and ")
	if !onTerminal() {
		if stakes != "" {
			return fmt.Errorf("nothing was changed: --purge would also delete %s (add --yes to agree)", stakes)
		}
		return nil
	}
	if stakes != "" {
		say("This also deletes %s.", stakes)
	}
	if !a.agree("Delete the memory of "+g.project.Root+" for good, approved notes too?", false) {
		return errors.New("nothing was changed")
	}
	return nil
}

func (g purge) run() error {
	p := g.project
	files, err := p.Main().Files()
	if err != nil {
		return err
	}
	defer files.Close()
	projects.Withdraw(p)
	for _, name := range g.names {
		if err := files.RemoveAll(name); err != nil {
			return err
		}
		say("  deleted %s", name)
	}
	for _, name := range g.private {
		if err := os.RemoveAll(p.Private().Path(name)); err != nil {
			return err
		}
		say("  deleted %s", p.Private().Path(name))
	}
	if g.mirror != "" {
		if err := os.RemoveAll(g.mirror); err != nil {
			return err
		}
		say("  deleted %s", g.mirror)
	}
	if err := restoreEngramCC(files); err != nil {
		return err
	}
	_ = files.Remove(project.SnippetFolder) // Folders go only if they are empty.
	if files.Remove(project.Folder) != nil && p.HasFolder() {
		say("%s stays, for the files in it that are not ecc's.", p.Path(project.Folder))
	}
	return p.LeaveGit()
}

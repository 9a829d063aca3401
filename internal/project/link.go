package project

import (
	"os"
	"path/filepath"
)

// Tend keeps a Git project's worktree in order: Git ignores what is private there, what need not be
// there is moved out, and DatabaseFile is a link to the database. It does what it can, since ecc
// works without any of it, as it must where folders are read-only or links cannot be made.
func (p *Project) Tend() {
	h := p.git()
	if h == nil {
		return
	}
	_ = h.exclude()
	_ = p.recordMain()
	p.gather()
	_ = p.link()
}

// recordMain lets the linked worktrees, and a host that has only the database, find the main checkout.
func (p *Project) recordMain() error {
	common := p.GitFolder()
	r := repositoryAround(p.Root)
	if r == nil || r.worktree != "" || r.common != common || r.top == common || mainCheckout(common) == r.top {
		return nil
	}
	return Checkout{Dir: common}.Replace(mainFile, []byte(filepath.ToSlash(towards(common, r.top))+"\n"), 0o644)
}

// link never replaces a file, only another link.
func (p *Project) link() error {
	database, link := p.Private().Path(Database), p.Path(DatabaseFile)
	target := towards(filepath.Dir(link), database)
	present, err := os.Readlink(link)
	if present == target || !exists(database) {
		return nil
	}
	if err == nil {
		if err := os.Remove(link); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(link), 0o755); err != nil {
		return err
	}
	return os.Symlink(target, link)
}

// FollowRename takes over the private folder of a nested project whose folder was renamed to this
// one. The link came along with the folder, and says which that was.
func (p *Project) FollowRename() error {
	h := p.git()
	if h == nil || exists(h.private().Path("")) {
		return nil
	}
	target, _ := os.Readlink(p.Path(DatabaseFile)) // Without a link, no private folder has the name.
	former := homeOf(filepath.Join(h.common, nestedFolder, filepath.Base(filepath.Dir(target))))
	if former == nil || !exists(former.private().Path(Database)) {
		return nil
	}
	isCopy := exists(filepath.Join(mainCheckout(h.common), former.below, Folder))
	if isCopy || p.Main().Tracks(DatabaseFile) {
		return nil
	}
	err := os.Rename(former.private().Path(""), h.private().Path(""))
	if exists(h.private().Path("")) { // Another process may have been first.
		return nil
	}
	return err
}

package project

import (
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// The private files, by their names in a project's Private folder.
const (
	Database       = "ecc.db"
	SpoolFolder    = "spool"
	Failures       = "failures.log"
	JobFolder      = "jobs"
	OwedFolder     = "brief-owed"
	BookmarkFolder = "bookmarks"
	// ReplacedPrefix begins the name of a database that another took the place of.
	ReplacedPrefix = Database + ".replaced-"
	// DamagedPrefix begins the name of a database that a repair set aside.
	DamagedPrefix = Database + ".damaged-"
)

// Folders in Git's common folder.
const (
	gitPrivateFolder = "ecc"
	// nestedFolder has a private folder for each project that is below the top of the repository.
	nestedFolder = gitPrivateFolder + "/projects"
)

// A gitHome is a project's place in a Git repository.
type gitHome struct {
	common string // Git's common folder
	below  string // the project's folder relative to the top of a checkout, or "."
	twin   string // the project's folder in the linked worktree that it was found from, if it is nested
}

func (h *gitHome) private() Private {
	if h.below == "." {
		return Private{h.common, gitPrivateFolder}
	}
	name := strings.NewReplacer("%", "%25", "/", "%2F").Replace(filepath.ToSlash(h.below))
	return Private{h.common, nestedFolder + "/" + name}
}

// homeOf is the reverse of private. It returns nil for any other folder.
func homeOf(private string) *gitHome {
	h := &gitHome{common: filepath.Dir(private), below: "."}
	if filepath.Base(h.common) == path.Base(nestedFolder) && !isGitFolder(h.common) {
		below, _ := url.PathUnescape(filepath.Base(private)) // On an error it is "", which is not local.
		h = &gitHome{common: filepath.Dir(filepath.Dir(h.common)), below: filepath.FromSlash(below)}
	}
	if !filepath.IsLocal(h.below) || h.private().Path("") != private || !isGitFolder(h.common) {
		return nil
	}
	return h
}

func isGitFolder(dir string) bool {
	return exists(filepath.Join(dir, "HEAD")) && exists(filepath.Join(dir, "objects"))
}

// git returns nil for a project without Git.
func (p *Project) git() *gitHome {
	if p.home != nil {
		return p.home
	}
	if r := repositoryAround(p.Root); r != nil {
		found, _ := r.project(p.Root)
		return found.home
	}
	return nil
}

// GitFolder returns Git's common folder, or "" for a project without Git.
func (p *Project) GitFolder() string {
	if h := p.git(); h != nil {
		return h.common
	}
	return ""
}

// Private is the folder of the files that are nobody else's to see.
type Private struct {
	base string // No name or symbolic link leads out of it.
	name string
}

// Private returns where the project keeps its private files: in Git's common folder, which no
// checkout, add, stash or clean reaches and no clone fills. Without Git it is ecc's own folder.
func (p *Project) Private() Private {
	if h := p.git(); h != nil {
		return h.private()
	}
	return p.Main().InWorktree()
}

// InWorktree returns ecc's folder in the checkout.
func (c Checkout) InWorktree() Private { return Private{c.Dir, Folder} }

// Path returns the absolute path of a private file, or for "" of the folder.
func (d Private) Path(name string) string {
	return filepath.Join(d.base, filepath.FromSlash(d.name), filepath.FromSlash(name))
}

// Files returns the folder's files, making it if need be. Close it.
func (d Private) Files() (*os.Root, error) {
	base, err := os.OpenRoot(d.base)
	if err != nil {
		return nil, err
	}
	defer base.Close()
	if err := base.MkdirAll(d.name, 0o755); err != nil {
		return nil, err
	}
	return base.OpenRoot(d.name)
}

// Glob returns the names that match a pattern, sorted.
func (d Private) Glob(pattern string) []string {
	names, _ := fs.Glob(os.DirFS(d.Path("")), pattern) // Only a bad pattern is an error.
	return names
}

// ReadText returns the text of a private file.
func (d Private) ReadText(name string) (string, error) {
	return Checkout{Dir: d.base}.ReadText(path.Join(d.name, name))
}

// Replace writes a private file as Checkout.Replace does, for its owner alone.
func (d Private) Replace(name string, data []byte) error {
	return Checkout{Dir: d.base}.Replace(path.Join(d.name, name), data, 0o600)
}

// Copy writes a private file whole or not at all, and waits for the disk, so that the source can be deleted.
func (d Private) Copy(name string, source io.Reader) error {
	files, err := d.Files()
	if err != nil {
		return err
	}
	defer files.Close()
	if err := files.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	draft := name + ".tmp"
	file, err := files.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, source)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, files.Remove(draft))
	}
	if err := files.Rename(draft, name); err != nil {
		return err
	}
	if folder, err := files.Open(path.Dir(name)); err == nil {
		_ = folder.Sync() // Windows cannot, and need not.
		folder.Close()
	}
	return nil
}

// Remove deletes a private file.
func (d Private) Remove(name string) error {
	base, err := os.OpenRoot(d.base)
	if err != nil {
		return err
	}
	defer base.Close()
	return base.Remove(path.Join(d.name, name))
}

// GitContents returns the names of all that the project has in Git's folder, or nothing without Git.
func (p *Project) GitContents() []string {
	if p.git() == nil {
		return nil
	}
	var names []string
	for _, name := range p.Private().Glob("*") {
		if name != path.Base(nestedFolder) && name != path.Base(mainFile) {
			names = append(names, name)
		}
	}
	return names
}

package wiring

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A file is one of the checkout's files, as it is and as a plan would leave it.
type file struct {
	path          string // relative to the root, with forward slashes, links resolved
	before, after string
	existed, keep bool // keep: it is to exist even if after is empty
	linked        bool
	mode          fs.FileMode
	parts         []part // what was added to it
}

func (f *file) exists() bool  { return f.after != "" || f.keep }
func (f *file) changed() bool { return f.before != f.after || f.existed != f.exists() }

// readFile reads root's file at path, which need not exist.
func readFile(root, path string) (*file, error) {
	resolved, err := resolve(root, path)
	if err != nil {
		return nil, err
	}
	f := &file{path: resolved, linked: resolved != path, mode: 0o666}
	info, err := os.Stat(filepath.Join(root, resolved))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	}
	content, err := os.ReadFile(filepath.Join(root, resolved))
	if err != nil {
		return nil, err
	}
	if slices.Contains(content, 0) {
		return nil, errors.New("it is not UTF-8 text")
	}
	f.before, f.after = string(content), string(content)
	f.existed, f.keep, f.mode = true, len(content) == 0, info.Mode().Perm()
	return f, nil
}

// resolve follows the symbolic links on path. A cloned repository may hold any
// link, so one that leads out of the checkout or into Git's own files is refused.
func resolve(root, path string) (string, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return "", err
	}
	existing, missing := filepath.Join(root, path), ""
	for ; !anyExists(existing, []string{"."}); existing = filepath.Dir(existing) {
		missing = filepath.Join(filepath.Base(existing), missing)
	}
	if existing, err = filepath.EvalSymlinks(existing); err != nil {
		return "", errors.New("a symbolic link on its path leads nowhere")
	}
	relative, err := filepath.Rel(root, filepath.Join(existing, missing))
	relative = filepath.ToSlash(relative)
	if err != nil || !filepath.IsLocal(relative) || slices.Contains(strings.Split(strings.ToLower(relative), "/"), ".git") {
		return "", errors.New("a symbolic link on its path leads out of the project")
	}
	return relative, nil
}

// save replaces the file in one step, so an assistant never reads half of it.
// When it deletes the file, it also deletes the folders this empties, up to one of kept.
func (f *file) save(root disk, kept []string) error {
	if !f.exists() {
		err := root.Remove(f.path)
		folder := filepath.Dir(f.path)
		for folder != "." && !f.linked && !slices.Contains(kept, folder) && root.Remove(folder) == nil {
			folder = filepath.Dir(folder)
		}
		return err
	}
	if err := root.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
		return err
	}
	temporary := f.path + "." + rand.Text()
	err := root.WriteFile(temporary, []byte(f.after), f.mode)
	if err == nil && f.existed {
		err = root.Chmod(temporary, f.mode) // whatever the umask
	}
	if err == nil {
		err = root.Rename(temporary, f.path)
	}
	if err != nil {
		_ = root.Remove(temporary) // it may never have been made
		return fmt.Errorf("it cannot be written: %w", errors.Unwrap(err))
	}
	return nil
}

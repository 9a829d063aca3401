package notefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxFile is above the size of any note that is within the limits.
const maxFile = 1 << 20

// A Folder is a tree of note files at Dir, a slash-separated path inside Base. Nothing
// outside Base is ever read or written, wherever symbolic links point.
type Folder struct {
	Base, Dir string
	Private   bool // For the owner's eyes only.
}

// An Entry is a Markdown file in a Folder.
type Entry struct {
	Path     string // Relative to the folder.
	Size     int64
	Modified time.Time
}

// Stamp changes when the file's size or time does.
func (e Entry) Stamp() string {
	return strconv.FormatInt(e.Size, 10) + "@" + strconv.FormatInt(e.Modified.UnixNano(), 10)
}

// List returns the folder's Markdown files in order of path, without reading them. Hidden
// files and READMEs are not notes. A folder that does not exist is empty.
func (f Folder) List() ([]Entry, error) {
	var entries []Entry
	err := f.inside(".", func(base *os.Root) error { return walk(base, f.Dir, "", &entries) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return entries, err
}

func walk(base *os.Root, top, sub string, entries *[]Entry) error {
	dir, err := base.Open(path.Join(top, sub) + "/")
	if err != nil {
		return err
	}
	defer dir.Close()
	infos, err := dir.Readdir(0)
	if err != nil {
		return err
	}
	for _, info := range infos {
		switch name := info.Name(); {
		case name[0] == '.' || strings.EqualFold(name, "README.md"):
		case info.IsDir():
			if err := walk(base, top, sub+name+"/", entries); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		case strings.EqualFold(path.Ext(name), ".md"):
			*entries = append(*entries, Entry{Path: sub + name, Size: info.Size(), Modified: info.ModTime()})
		}
	}
	return nil
}

// Read returns a file's bytes. It refuses a link, a device or a file that is too large.
func (f Folder) Read(name string) (data []byte, err error) {
	err = f.inside(name, func(base *os.Root) error {
		name := path.Join(f.Dir, name)
		info, err := base.Lstat(name)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return errors.New("not a regular file (ecc does not follow links; put the note itself here)")
		}
		if info.Size() > maxFile {
			return fmt.Errorf("the file has %d bytes and the limit is %d (split it)", info.Size(), maxFile)
		}
		file, err := base.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, maxFile))
		return err
	})
	return data, err
}

// Changed returns when a file was last written or moved. For one that is gone, it is when its folder last changed.
func (f Folder) Changed(name string) time.Time {
	for name = path.Join(f.Dir, name); ; name = path.Dir(name) {
		if at, err := changeTime(filepath.Join(f.Base, name)); err == nil || name == path.Dir(name) {
			return at
		}
	}
}

// Write replaces a file. After a crash or a power loss it is either whole or as it was.
func (f Folder) Write(name string, data []byte) error {
	dirMode, fileMode := fs.FileMode(0o755), fs.FileMode(0o644)
	if f.Private {
		dirMode, fileMode = 0o700, 0o600
		if err := os.MkdirAll(f.Base, dirMode); err != nil {
			return err
		}
	}
	return f.inside(name, func(base *os.Root) error {
		name := path.Join(f.Dir, name)
		if err := base.MkdirAll(path.Dir(name), dirMode); err != nil {
			return err
		}
		// The draft lies beside the folder, where Git ignores it if a crash leaves it behind.
		draft := path.Join(path.Dir(f.Dir), ".note-"+rand.Text())
		file, err := base.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
			err = base.Rename(draft, name)
		}
		if err != nil {
			return errors.Join(err, base.Remove(draft))
		}
		return f.flush(base, name)
	})
}

// Remove deletes a file, if it is there.
func (f Folder) Remove(name string) error {
	err := f.inside(name, func(base *os.Root) error {
		name := path.Join(f.Dir, name)
		if err := base.Remove(name); err != nil {
			return err
		}
		return f.flush(base, name)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// flush makes the folders that lead to name durable, since any of them may be new.
func (f Folder) flush(base *os.Root, name string) error {
	if runtime.GOOS == "windows" {
		return nil // It cannot flush a folder, and journals renames itself.
	}
	for name != path.Dir(f.Dir) {
		name = path.Dir(name)
		dir, err := base.Open(name)
		if err != nil {
			return err
		}
		if err := errors.Join(dir.Sync(), dir.Close()); err != nil {
			return err
		}
	}
	return nil
}

// inside runs do on the base, unless name leads out of the folder.
func (f Folder) inside(name string, do func(base *os.Root) error) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%q is not in %s", name, f.Dir)
	}
	base, err := os.OpenRoot(f.Base)
	if err != nil {
		return err
	}
	defer base.Close()
	return do(base)
}

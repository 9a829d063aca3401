package wiring

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ecc/hooks"
	"ecc/internal/config"
)

// ForUser returns the site that is the person's own config. Its root is that of the home folder's
// volume, since variables and links may put the files anywhere.
func ForUser() (Site, error) {
	home, err := os.UserHomeDir()
	if err != nil || !filepath.IsAbs(home) {
		return Site{}, errors.New("there is no home folder to keep your own config in")
	}
	s := Here(filepath.VolumeName(home) + string(filepath.Separator))
	s.Level = hooks.User
	s.home = home
	return s, nil
}

// relative gives an absolute path as a plan has it.
func (s Site) relative(path ...string) string {
	return filepath.ToSlash(strings.TrimPrefix(filepath.Join(path...), s.Root))
}

func (s Site) snippetFolder() string {
	if s.Level == hooks.User {
		return s.relative(config.DataDir(), "assistant-configs")
	}
	return snippetFolder
}

// A disk is where a plan's files are saved. For a project it is an [os.Root], which no path can leave.
type disk interface {
	Remove(name string) error
	MkdirAll(name string, mode fs.FileMode) error
	WriteFile(name string, data []byte, mode fs.FileMode) error
	Chmod(name string, mode fs.FileMode) error
	Rename(from, to string) error
}

// A volume is the disk of a person's own config. Unlike a root, it needs no right to list the folders on the way.
type volume string

func (v volume) path(name string) string { return filepath.Join(string(v), name) }

func (v volume) Remove(name string) error { return os.Remove(v.path(name)) }

func (v volume) MkdirAll(name string, mode fs.FileMode) error { return os.MkdirAll(v.path(name), mode) }

func (v volume) Chmod(name string, mode fs.FileMode) error { return os.Chmod(v.path(name), mode) }

func (v volume) Rename(from, to string) error { return os.Rename(v.path(from), v.path(to)) }

func (v volume) WriteFile(name string, data []byte, mode fs.FileMode) error {
	return os.WriteFile(v.path(name), data, mode)
}

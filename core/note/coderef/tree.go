package coderef

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"ecc/internal/project"
)

// maxHashed bounds the work of showing a note. Past it, only a file's size is compared.
const maxHashed = 1 << 20

// folderHash stands for anything that is not a regular file: only its presence is compared.
const folderHash = "folder"

// A Tree reads the files of one worktree, each at most once and never through a link
// that leads out of it.
type Tree struct {
	dir     string
	sources map[string]*source
}

// NewTree returns the tree at dir. It opens nothing until asked.
func NewTree(dir string) *Tree { return &Tree{dir: dir, sources: map[string]*source{}} }

// A source is one file as it is now.
type source struct {
	hash      string // "" if it cannot be read.
	text      string
	isTooLong bool // Then it has no text.

	split  []string
	byHash map[string][]int
}

func (f *source) lines() []string {
	if f.split == nil {
		f.split = strings.Split(strings.TrimSuffix(strings.TrimPrefix(f.text, "\ufeff"), "\n"), "\n")
	}
	return f.split
}

func (t *Tree) source(name string) *source {
	if t.sources[name] == nil {
		t.sources[name] = new(t.read(name))
	}
	return t.sources[name]
}

func (t *Tree) read(name string) source {
	root, err := os.OpenRoot(t.dir)
	if err != nil {
		return source{}
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil {
		return source{}
	}
	if !info.Mode().IsRegular() || t.isDatabase(info) {
		return source{hash: folderHash}
	}
	file, err := root.Open(name)
	if err != nil {
		return source{}
	}
	defer file.Close()
	data := make([]byte, min(info.Size(), maxHashed))
	if _, err := io.ReadFull(file, data); err != nil {
		return source{}
	}
	// Git checks the same file out with either line ending.
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	if info.Size() > maxHashed {
		return source{hash: digest(fmt.Sprint(text, info.Size())), isTooLong: true}
	}
	return source{hash: digest(text), text: text}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}

// isDatabase reports whether the file is ecc's own database. Closing that as a plain file
// would drop the locks that SQLite holds on it.
func (t *Tree) isDatabase(info os.FileInfo) bool {
	database, err := filepath.EvalSymlinks(filepath.Join(t.dir, project.DatabaseFile))
	if err != nil {
		return false
	}
	for _, path := range [...]string{database, database + "-shm"} {
		if own, err := os.Stat(path); err == nil && os.SameFile(own, info) {
			return true
		}
	}
	return false
}

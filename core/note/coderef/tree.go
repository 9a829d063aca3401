package coderef

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"ecc/internal/project"
)

// maxHashed bounds the work of showing a note. Past it, only a file's size is compared.
const maxHashed = 1 << 20

// folderHash stands for anything that is not a regular file: only its presence is compared.
const folderHash = "folder"

// A State is what has become of a reference.
type State string

// The states of a reference.
const (
	Fresh   State = ""
	Changed State = "changed"
	Gone    State = "gone"
)

// A Tree reads the files of one worktree, each at most once and never through a link
// that leads out of it.
type Tree struct {
	dir    string
	hashes map[string]string
}

// NewTree returns the tree at dir. It opens nothing until asked.
func NewTree(dir string) *Tree { return &Tree{dir: dir, hashes: map[string]string{}} }

// Check compares ref with its file. A reference with no hash can be gone, but not changed.
func (t *Tree) Check(ref Ref) State {
	if isURL(ref.Path) {
		return Fresh
	}
	switch now := t.Hash(ref); {
	case now == "":
		return Gone
	case ref.Hash != "" && ref.Hash != now:
		return Changed
	}
	return Fresh
}

// Hash returns the present hash of ref's file, or "" if it cannot be read.
func (t *Tree) Hash(ref Ref) string {
	name := ref.File()
	hash, known := t.hashes[name]
	if !known {
		hash = t.read(name)
		t.hashes[name] = hash
	}
	return hash
}

func (t *Tree) read(name string) string {
	root, err := os.OpenRoot(t.dir)
	if err != nil {
		return ""
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil {
		return ""
	}
	if !info.Mode().IsRegular() || t.isDatabase(info) {
		return folderHash
	}
	file, err := root.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	data := make([]byte, min(info.Size(), maxHashed))
	if _, err := io.ReadFull(file, data); err != nil {
		return ""
	}
	// Git checks the same file out with either line ending.
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	if info.Size() > maxHashed {
		data = fmt.Append(data, info.Size())
	}
	sum := sha256.Sum256(data)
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

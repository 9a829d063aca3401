package coderef

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"time"

	"ecc/internal/git"
)

// maxMoves of HEAD are looked at, each with a run of git.
const maxMoves = 12

// Blobs maps paths to Git's ids for their contents. A deleted file's is all zeros.
type Blobs map[string]string

// Has reports whether the path has this content, whatever its line endings. Nil data is no file.
func (b Blobs) Has(path string, data []byte) bool {
	id := b[path]
	if id == "" || data == nil {
		return id != "" && strings.Trim(id, "0") == ""
	}
	for _, content := range [][]byte{data, bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))} {
		object := fmt.Appendf(nil, "blob %d\x00%s", len(content), content)
		if id == fmt.Sprintf("%x", sha1.Sum(object)) || id == fmt.Sprintf("%x", sha256.Sum256(object)) {
			return true
		}
	}
	return false
}

// Brought returns the files in a folder that Git has changed since then by a pull, a merge or a switch of
// branch, and no commit made here has changed again. If Git cannot say, there are none.
func Brought(dir, folder string, since time.Time) Blobs {
	log, _ := git.Run(dir, "", "reflog", "show", "--no-show-signature", "--date=unix", "--format=%H %gd %gs", "-n", strconv.Itoa(maxMoves+1), "HEAD", "--")
	blobs := Blobs{}
	moves := strings.Split(strings.TrimSpace(log), "\n")
	for i, move := range moves[:len(moves)-1] {
		var to, action string
		var at int64
		if _, err := fmt.Sscanf(move, "%s HEAD@{%d} %s", &to, &at, &action); err != nil || at < since.Unix() {
			break
		}
		action = strings.TrimSuffix(action, ":")
		madeHere := action == "commit" || action == "revert" || action == "am" || strings.Contains(move, "(pick): ")
		from, _, _ := strings.Cut(moves[i+1], " ")
		changes, _ := git.Run(dir, "", "diff-tree", "-r", "-z", "--no-renames", "--relative", from, to, "--", folder)
		for fields := strings.Split(changes, "\x00"); len(fields) > 2; fields = fields[2:] {
			about, path := strings.Fields(fields[0]), fields[1] // two modes, two ids and a letter
			if _, changedLater := blobs[path]; changedLater || len(about) != 5 {
				continue
			}
			if blobs[path] = about[3]; madeHere {
				blobs[path] = ""
			}
		}
	}
	return blobs
}

// Versions returns what Git has for a path in its index, its last commit and the one before.
func Versions(dir, path string) []string {
	var versions []string
	for _, revision := range []string{"", "HEAD", "HEAD~"} {
		if content, err := git.Run(dir, "", "cat-file", "blob", revision+":./"+path); err == nil {
			versions = append(versions, content)
		}
	}
	return versions
}

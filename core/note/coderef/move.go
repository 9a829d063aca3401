package coderef

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"ecc/internal/git"
)

// maxMentions files that mention a symbol are searched for its definition.
const maxMentions = 200

// IsGone is Check for one who asks only that. It reads no file unless ref names a symbol.
func (t *Tree) IsGone(ref Ref) bool {
	if _, err := os.Lstat(filepath.Join(t.dir, ref.File())); err == nil && ref.Symbol() == "" {
		return false
	}
	return t.Check(ref) == Gone
}

// Mover returns a function that finds the file to which a reference that is gone has moved: the one that Git
// saw its file renamed to, or one that now defines its symbol. It returns "" if it cannot tell.
func (t *Tree) Mover() func(note string, ref Ref) string {
	renames := sync.OnceValue(func() map[string]string {
		found, _ := Renames(t.dir) // Without Git there are none.
		return found
	})
	return func(note string, ref Ref) string {
		if to := renames()[ref.File()]; to != "" && t.Check(ref.In(to)) != Gone {
			return to
		}
		return t.definer(note, ref)
	}
}

// definer returns the only file that has ref's symbol as it was. A namesake that says something else is no move.
func (t *Tree) definer(note string, ref Ref) string {
	names := words(ref.Symbol())
	if len(names) == 0 || !strings.HasPrefix(ref.Hash, symbolPrefix) {
		return ""
	}
	listing, _ := git.Run(t.dir, "", "grep", "--untracked", "--no-textconv", "--no-color", "--no-full-name", "-lIFiwz", "-e", names[len(names)-1])
	files := slices.DeleteFunc(strings.Split(listing, "\x00"), func(file string) bool { return file == "" || path.Ext(file) != path.Ext(ref.File()) })
	files = slices.DeleteFunc(files[:min(len(files), maxMentions)], func(file string) bool {
		return t.Check(t.Confirmed(note, ref.In(file))) != Fresh
	})
	if len(files) != 1 {
		return ""
	}
	return files[0]
}

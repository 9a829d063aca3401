package transcript

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// maxFormer is as many folders as a person would try.
const maxFormer = 3

// Folders counts the transcripts that each folder has.
type Folders map[string]int

// noting returns the test, made to count the folders that fail it.
func (f Folders) noting(wanted func(dir string) bool) func(dir string) bool {
	return func(dir string) bool {
		isWanted := wanted(dir)
		if !isWanted && f != nil && filepath.IsAbs(dir) {
			f[filepath.Clean(dir)]++
		}
		return isWanted
	}
}

// Former returns the folders that no longer exist and may have been the project's, likeliest first. A
// moved project has kept its name, and a renamed one its parent. If it has no history, any may have been.
func (f Folders) Former(root string, hasNoHistory bool) []string {
	gone := slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(dir string) bool {
		_, err := os.Stat(dir)
		return !errors.Is(err, fs.ErrNotExist)
	})
	transcripts := map[string]int{}
	for _, dir := range gone {
		outermost := gone[slices.IndexFunc(gone, func(outer string) bool { return isBelow(dir, outer) })]
		transcripts[outermost] += f[dir]
	}
	likeness := func(dir string) int {
		switch {
		case filepath.Base(dir) == filepath.Base(root):
			return 2
		case filepath.Dir(dir) == filepath.Dir(root):
			return 1
		}
		return 0
	}
	former := slices.DeleteFunc(slices.Sorted(maps.Keys(transcripts)), func(dir string) bool { return likeness(dir) == 0 && !hasNoHistory })
	slices.SortStableFunc(former, func(a, b string) int {
		return cmp.Or(cmp.Compare(likeness(b), likeness(a)), cmp.Compare(transcripts[b], transcripts[a]))
	})
	return former[:min(len(former), maxFormer)]
}

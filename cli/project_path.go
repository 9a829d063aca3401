package cli

import (
	"os"
	"path/filepath"
)

// projectPath makes a path absolute if it names something from the current folder.
// Any other is left to count from the checkout's top.
func (a *app) projectPath(typed string) string {
	if typed == "" {
		return ""
	}
	path := typed
	if !filepath.IsAbs(path) {
		path = filepath.Join(a.dir, path)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return typed
	}
	if _, err := os.Lstat(path); err != nil {
		return typed
	}
	folder, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return typed
	}
	return filepath.Join(folder, filepath.Base(path))
}

// Package beside finds the folders that ecc was installed in, where a package
// puts the runtimes and programs that come with it.
package beside

import (
	"os"
	"path/filepath"
)

// Library is the path of ecc's loadable library when that is what is running.
// It stands in for the executable, which is then someone else's.
var Library string

// Folders returns the folder of ecc's own file and the lib and bin folders next to that.
func Folders() []string {
	self := Library
	if self == "" {
		self, _ = os.Executable()
	}
	self, err := filepath.EvalSymlinks(self)
	if err != nil || !filepath.IsAbs(self) {
		return nil
	}
	dir := filepath.Dir(self)
	return []string{dir, filepath.Join(dir, "..", "lib"), filepath.Join(dir, "..", "lib", "ecc"), filepath.Join(dir, "..", "bin")}
}

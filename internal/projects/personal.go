package projects

import (
	"os"
	"path/filepath"

	"ecc/internal/config"
	"ecc/internal/project"
)

// PersonalFolder holds the personal notes, in the user's data folder.
const PersonalFolder = "memory"

// standInFolder, beside it, is the project that serves them outside any other.
const standInFolder = "personal"

// HasPersonalNotes reports whether the user has ever kept one.
func HasPersonalNotes() bool {
	_, err := os.Stat(filepath.Join(config.DataDir(), PersonalFolder))
	return err == nil && config.DataDir() != ""
}

// Personal returns the folder of the project that stands in where ecc is not set up, and makes it
// if need be. It holds only what every project does of the personal notes: a copy for search.
func Personal() (string, error) {
	if config.DataDir() == "" {
		_, err := os.UserHomeDir()
		return "", err
	}
	dir := filepath.Join(config.DataDir(), standInFolder)
	return dir, os.MkdirAll(filepath.Join(dir, project.SnippetFolder), 0o700)
}

// IsPersonal reports whether p is that project.
func IsPersonal(p *project.Project) bool {
	if filepath.Base(p.Root) != standInFolder || config.DataDir() == "" {
		return false
	}
	dir, _ := filepath.EvalSymlinks(filepath.Join(config.DataDir(), standInFolder)) // If it is not there, p is another.
	return p.Root == dir
}

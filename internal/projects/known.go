// Package projects knows the user's projects as a whole: which there are (Known), and the one
// that serves personal notes outside them all (Personal).
package projects

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path"
	"path/filepath"
	"slices"

	"ecc/internal/config"
	"ecc/internal/project"
)

// knownFolder, in the user's data folder, has a file for each project that they use. The file's text is its database's path.
const knownFolder = "projects"

func knownFile(database string) string {
	sum := sha256.Sum256([]byte(database))
	return path.Join(knownFolder, hex.EncodeToString(sum[:8]))
}

// Enrol lists the project among the user's. If a sandbox forbids that, a later call will do it.
func Enrol(p *project.Project) {
	data, database := project.Checkout{Dir: config.DataDir()}, p.DatabasePath()
	if _, err := data.ReadText(knownFile(database)); err == nil || data.Dir == "" {
		return
	}
	if os.MkdirAll(data.Dir, 0o700) == nil {
		_ = data.Replace(knownFile(database), []byte(database), 0o600)
	}
}

// Withdraw takes the project off that list.
func Withdraw(p *project.Project) {
	if dir := config.DataDir(); dir != "" {
		_ = os.Remove(filepath.Join(dir, knownFile(p.DatabasePath()))) // Known passes over it in any case.
	}
}

// Known returns the databases of the user's projects that are still there, sorted.
func Known() []string {
	data := project.Checkout{Dir: config.DataDir()}
	if data.Dir == "" {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Join(data.Dir, knownFolder)) // Without the folder there are none.
	var databases []string
	for _, entry := range entries {
		listed, _ := data.ReadText(path.Join(knownFolder, entry.Name())) // What cannot be read names no file.
		if database, err := filepath.EvalSymlinks(listed); err == nil && filepath.IsAbs(database) {
			databases = append(databases, database)
		}
	}
	slices.Sort(databases)
	return slices.Compact(databases)
}

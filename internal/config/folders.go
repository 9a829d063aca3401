package config

import (
	"os"
	"path/filepath"
	"runtime"

	"ecc/internal/project"
)

// DataDir returns the folder for what all of the user's projects share: models
// and personal notes. It is "" without a home folder.
func DataDir() string {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "ecc")
	}
	base, err := os.UserHomeDir()
	switch runtime.GOOS {
	case "windows":
		base, err = os.UserCacheDir() // %LocalAppData%, which does not roam
	case "darwin":
		base, err = os.UserConfigDir()
	default:
		base = filepath.Join(base, ".local", "share")
	}
	if err != nil {
		return ""
	}
	return filepath.Join(base, "ecc")
}

// MirrorDir returns the folder of this machine's copy of a project's branches on the
// person's remote, which is as encrypted as they are. It is "" without a home folder or an id.
func MirrorDir(p *project.Project) string {
	if DataDir() == "" || p.ID() == "" {
		return ""
	}
	return filepath.Join(DataDir(), "remote", p.UUID())
}

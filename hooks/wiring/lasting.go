package wiring

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"ecc/internal/beside"
	"ecc/internal/config"
	"ecc/internal/project"
)

// cacheFolder matches the folders in which npx, pnpm dlx, bunx, uvx and pipx run unpack a package.
var cacheFolder = regexp.MustCompile(`/(_npx|dlx|bunx-[^/]*|archive-v\d+|\.cache|[cC]aches?)/`)

// installed names ecc's files on every system.
var installed = []string{
	"ecc", "ecc-hook", "ecc-mcp", "ecc.so", "libonnxruntime.so", "ecc.dylib", "libonnxruntime.dylib",
	"ecc.exe", "ecc-hook.exe", "ecc-mcp.exe", "ecc.dll", "onnxruntime.dll",
}

// Cached reports whether path is in a package manager's cache, which may be emptied at any time.
func Cached(path string) bool {
	return cacheFolder.MatchString(filepath.ToSlash(path)) && filepath.Dir(path) != LastingFolder()
}

// LastingFolder is where CopyPrograms puts ecc. It is "" without a home folder.
func LastingFolder() string {
	if config.DataDir() == "" {
		return ""
	}
	return filepath.Join(config.DataDir(), "bin")
}

// lastingHook returns the path that the copy of a cached ecc-hook has, or "" if it can have none.
func lastingHook(cached string) string {
	if LastingFolder() == "" {
		return ""
	}
	return filepath.Join(LastingFolder(), filepath.Base(cached))
}

// CopyPrograms copies the running ecc, with its hook and libraries, into LastingFolder.
func CopyPrograms() error {
	if LastingFolder() == "" {
		return errors.New("ecc runs from a package cache, and there is no home folder to copy it to (install it instead)")
	}
	if err := os.MkdirAll(LastingFolder(), 0o755); err != nil {
		return err
	}
	for _, name := range installed {
		for _, folder := range beside.Folders() {
			from := filepath.Join(folder, name)
			if info, err := os.Stat(from); err != nil || info.IsDir() {
				continue
			}
			data, err := os.ReadFile(from)
			if err == nil { // Hooks may be running the old copy, so it is replaced and not written over.
				err = project.Checkout{Dir: LastingFolder()}.Replace(name, data, 0o755)
			}
			if err != nil {
				return fmt.Errorf("copy ecc out of the package cache: %w", err)
			}
			break
		}
	}
	return nil
}

package cli

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"ecc/hooks/wiring"
	"ecc/internal/beside"
)

// placePrograms sees to it that assistants will find ecc after this command has ended.
func placePrograms(site wiring.Site, dryRun bool) error {
	if !slices.ContainsFunc(beside.Folders(), wiring.Cached) {
		warnOfPath(site)
		return nil
	}
	if dryRun {
		say("Would copy ecc out of the package cache, to %s.", wiring.LastingFolder())
	} else {
		if err := wiring.CopyPrograms(); err != nil {
			return err
		}
		say("Copied ecc out of the package cache, to %s.", wiring.LastingFolder())
	}
	// The cache is on PATH too, but only while this command runs.
	if !slices.Contains(filepath.SplitList(os.Getenv("PATH")), wiring.LastingFolder()) {
		warn("assistants look for ecc on PATH (add %s to PATH)", wiring.LastingFolder())
	}
	return nil
}

// warnOfPath checks what committed config relies on.
func warnOfPath(site wiring.Site) {
	self, _ := os.Executable()
	for _, program := range []string{"ecc", "ecc-hook"} {
		found, err := exec.LookPath(program)
		if err != nil {
			warn("%s is not on PATH, where assistants look for it (add %s to PATH)", program, filepath.Dir(cmp.Or(site.Hook, self)))
			continue
		}
		folder := filepath.Dir(found)
		if filepath.Dir(folder) == os.Getenv("VIRTUAL_ENV") || filepath.Base(filepath.Dir(folder)) == "node_modules" {
			warn("assistants look for ecc on PATH, and %s may not be on theirs (install ecc with pipx or npm install --global)", folder)
			return
		}
	}
}

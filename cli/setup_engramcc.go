package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"ecc/internal/project"
)

// engram-cc keeps its files in the same folder as ecc, two of them under the same names.
const (
	engramCCSessions = project.Folder + "/sessions"
	engramCCBackup   = project.Folder + "/engram-cc-backup"
)

var engramCCShared = []string{"handoff.yaml", "working.yaml"}

// engramCCDatabases lists engram-cc's databases, which ecc only ever reads.
func engramCCDatabases(p *project.Project) []string {
	names, _ := fs.Glob(os.DirFS(p.Root), engramCCSessions+"/*.db") // The pattern is valid.
	for i, name := range names {
		names[i] = p.Path(name)
	}
	return names
}

// backUpEngramCC moves the files that ecc is about to write out of the way. Only
// before ecc's first database can they be engram-cc's.
func backUpEngramCC(p *project.Project) error {
	if _, err := os.Lstat(p.Path(engramCCBackup)); err == nil || p.HasDatabase() || !p.HasFolder() {
		return nil
	}
	if err := p.RefuseLinks(); err != nil {
		return err
	}
	files, err := p.Main().Files()
	if err != nil {
		return err
	}
	defer files.Close()
	for _, name := range engramCCShared {
		from, to := path.Join(project.Folder, name), path.Join(engramCCBackup, name)
		if _, err := files.Lstat(from); err != nil {
			continue
		}
		if err := errors.Join(files.MkdirAll(engramCCBackup, 0o700), files.Rename(from, to)); err != nil {
			return fmt.Errorf("back up engram-cc's %s: %w", name, err)
		}
		say("engram-cc's %s is kept as %s.", name, to)
	}
	return nil
}

// restoreEngramCC puts them back.
func restoreEngramCC(files *os.Root) error {
	for _, name := range engramCCShared {
		if err := files.Rename(path.Join(engramCCBackup, name), path.Join(project.Folder, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("restore engram-cc's %s: %w", name, err)
		}
	}
	_ = files.Remove(engramCCBackup) // It may be absent, or hold a file of the user's.
	return nil
}

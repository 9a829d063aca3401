package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/google/uuid"
)

// GitIgnore is the content of .engram-cc/.gitignore.
const GitIgnore = `# Git carries approved notes and settings. The rest is private to this machine.
/*
!/.gitignore
!/config.yaml
!/memory/
*.tmp
`

// Create makes ecc's folder and the project's id. It keeps what is already there.
func (p *Project) Create() error {
	if err := p.RefuseLinks(); err != nil {
		return err
	}
	if err := os.MkdirAll(p.Root, 0o755); err != nil { // A nested project may so far be only in a linked worktree.
		return err
	}
	if err := p.Main().createOnce(Folder+"/.gitignore", GitIgnore); err != nil {
		return err
	}
	if p.ID() != "" {
		return nil
	}
	id := uuid.New()
	if commit := p.Main().rootCommit(); commit != "" {
		id = uuid.NewSHA1(uuid.NameSpaceOID, []byte(commit))
	}
	return p.Main().Replace(IDFile, []byte(id.String()+"\n"), 0o644)
}

// MarkSetUp records that ecc was chosen in this copy, in a way that outlasts its database.
func (p *Project) MarkSetUp() error { return os.MkdirAll(p.Path(SnippetFolder), 0o750) }

// ID returns the project's id, or "" before setup.
func (p *Project) ID() string {
	id, _ := p.Main().ReadText(IDFile)
	return strings.TrimSpace(id)
}

// UUID returns the id in a form that is safe in a file's or a branch's name, whatever a repository has put in its place.
func (p *Project) UUID() string {
	id, err := uuid.Parse(p.ID())
	if err != nil {
		id = uuid.NewSHA1(uuid.NameSpaceOID, []byte(p.ID()))
	}
	return id.String()
}

// RefuseLinks returns an error if a symbolic link would put the database
// elsewhere, as one in a cloned repository could.
func (p *Project) RefuseLinks() error {
	names := []string{Folder}
	if p.git() == nil { // With Git, ecc makes that link itself and never follows it.
		names = append(names, DatabaseFile)
	}
	for _, name := range names {
		info, err := os.Lstat(p.Path(name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%s is a symbolic link, which ecc does not follow (remove it, then run ecc setup)", p.Path(name))
		}
	}
	return nil
}

// Package remote exchanges a project's history through the person's own Git remote. Start at Push and Pull.
//
// Each machine has one branch for each project, ecc/PROJECT/MACHINE, whose tree is a manifest and the packs that
// ecc_pack made there, all encrypted. The remote is the only record of what has been sent: a pack that
// the database lists and the remote lacks is sent again. So a kill at any point needs no cleaning up.
package remote

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"filippo.io/age"

	"ecc/internal/config"
	"ecc/internal/project"
)

// ErrNotSet means that the person has named no remote.
var ErrNotSet = errors.New("no remote is set (run ecc remote set URL, with a Git repository of your own)")

// A Remote is a project's branches on the person's remote. Only one process on a machine has it open at a time.
type Remote struct {
	db      *sql.DB
	key     *age.X25519Identity
	mirror  *mirror
	project string
	own     string // the name of this machine's branch
}

// Open prepares an exchange of the project's database with the remote in the user's settings. Close it.
func Open(ctx context.Context, p *project.Project, db *sql.DB) (*Remote, error) {
	url := config.Load(p).Remote
	if url == "" {
		return nil, ErrNotSet
	}
	if err := CheckURL(url); err != nil {
		return nil, err
	}
	key, err := LoadKey()
	if err != nil {
		return nil, err
	}
	if p.ID() == "" {
		return nil, fmt.Errorf("%s is missing, and the remote knows a project by it (run ecc setup)", p.Path(project.IDFile))
	}
	machine, err := machineID()
	if err != nil {
		return nil, fmt.Errorf("name this machine: %w", err)
	}
	prefix := "ecc/" + p.UUID() + "/"
	m, err := openMirror(ctx, config.MirrorDir(p), url, prefix)
	if err != nil {
		return nil, err
	}
	return &Remote{db: db, key: key, mirror: m, project: p.UUID(), own: prefix + machine}, nil
}

// Close lets the next process have the remote.
func (r *Remote) Close() error { return r.mirror.close() }

// URL returns where the remote is, without any password.
func (r *Remote) URL() string { return Shown(r.mirror.url) }

// CheckURL refuses what Git would read as an option, a remote's name or a path from the current folder.
func CheckURL(url string) error {
	isPlace := filepath.IsAbs(url) || strings.Contains(url, ":")
	if !isPlace || strings.HasPrefix(url, "-") {
		return fmt.Errorf("the remote %.200q is neither a Git URL nor an absolute path (give it as you would to git clone)", url)
	}
	return nil
}

// Shown returns a URL without the user and password, or the token, that it may carry.
func Shown(url string) string {
	scheme, rest, _ := strings.Cut(url, "://")
	host, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndex(host, "@"); at >= 0 && strings.HasPrefix(scheme, "http") {
		return scheme + "://" + rest[at+1:]
	}
	return url
}

// machineID returns the random name that this home folder has on the remote.
func machineID() (string, error) {
	if config.DataDir() == "" {
		return "", errors.New("there is no home folder (set HOME)")
	}
	const name, length = "remote/machine", 12
	data := project.Checkout{Dir: config.DataDir()}
	id, err := data.ReadText(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return strings.TrimSpace(id), err
	}
	if err := os.MkdirAll(data.Dir, 0o700); err != nil {
		return "", err
	}
	id = strings.ToLower(rand.Text()[:length])
	return id, data.Replace(name, []byte(id+"\n"), 0o600)
}

// fetch returns every machine's branch as it is now, having checked that the key opens it.
func (r *Remote) fetch(ctx context.Context) ([]*branch, error) {
	tips, err := r.mirror.fetch(ctx)
	if err != nil {
		return nil, fmt.Errorf("reach %s: %w", r.URL(), err)
	}
	var branches []*branch
	for name, tip := range tips {
		b, err := r.readBranch(ctx, name, tip)
		if err != nil {
			return nil, err
		}
		branches = append(branches, b)
	}
	slices.SortFunc(branches, func(a, b *branch) int { return strings.Compare(a.name, b.name) })
	return branches, nil
}

// packNames returns the names of all packs on the branches, oldest first.
func packNames(branches []*branch) []string {
	names := []string{}
	for _, b := range branches {
		for name := range b.packs {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

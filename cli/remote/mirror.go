package remote

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"ecc/internal/text"
)

const heads = "refs/heads/"

// A mirror is a bare repository with a copy of one project's branches. It is in the user's
// data folder, so that nothing in the project's own repository can configure the Git that uses it.
type mirror struct {
	url    string
	prefix string // of the branches' names
	dir    string
	lock   *flock.Flock
	// isSpent means that it is to be deleted when closed: it may hold what a branch has lost, or what a killed Git left.
	isSpent bool
}

// idle is the mirror's name while no process uses it. One that a killed process had, whose Git may still run, is never used again.
const idle = "idle"

func openMirror(ctx context.Context, folder, url, prefix string) (*mirror, error) {
	const pollEvery = 50 * time.Millisecond
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	m := &mirror{url: url, prefix: prefix, dir: filepath.Join(folder, "busy-"+rand.Text()), lock: flock.New(folder + ".lock")}
	if _, err := m.lock.TryLockContext(ctx, pollEvery); err != nil {
		return nil, fmt.Errorf("wait for another push or pull: %w", err)
	}
	entries, _ := os.ReadDir(folder) // An erasure may just have deleted it.
	for _, entry := range entries {
		if entry.Name() != idle {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name())) // The next run tries again.
		}
	}
	err := os.Rename(filepath.Join(folder, idle), m.dir)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(m.dir, 0o700); err == nil {
			_, err = m.git(ctx, nil, "init", "--quiet", "--bare", "--template=")
		}
	}
	if err != nil {
		return nil, errors.Join(err, m.lock.Close())
	}
	return m, nil
}

func (m *mirror) close() error {
	defer m.lock.Close()
	if m.isSpent {
		return os.RemoveAll(m.dir)
	}
	return os.Rename(m.dir, filepath.Join(filepath.Dir(m.dir), idle))
}

// fetch returns the commit of each of the project's branches, by its name.
func (m *mirror) fetch(ctx context.Context) (map[string]string, error) {
	before, err := m.tips(ctx)
	if err != nil {
		return nil, err
	}
	pattern := heads + m.prefix + "*"
	if _, err := m.git(ctx, nil, "fetch", "--quiet", "--prune", "--no-tags", "--", m.url, "+"+pattern+":"+pattern); err != nil {
		return nil, err
	}
	var earlier strings.Builder
	for _, tip := range before {
		earlier.WriteString(tip + "\n")
	}
	lost, err := m.git(ctx, []byte(earlier.String()), "rev-list", "--max-count=1", "--stdin", "--not", "--branches")
	if err != nil {
		return nil, err
	}
	m.isSpent = m.isSpent || len(lost) > 0
	return m.tips(ctx)
}

func (m *mirror) tips(ctx context.Context) (map[string]string, error) {
	listing, err := m.git(ctx, nil, "for-each-ref", "--format=%(objectname) %(refname)", heads+m.prefix)
	tips := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		tip, ref, _ := strings.Cut(strings.TrimSpace(line), " ")
		tips[strings.TrimPrefix(ref, heads)] = tip
	}
	return tips, err
}

// files returns the blob of each file in a commit, by its name.
func (m *mirror) files(ctx context.Context, commit string) (map[string]string, error) {
	listing, err := m.git(ctx, nil, "ls-tree", commit)
	files := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		if fields := strings.Fields(line); len(fields) == 4 && fields[1] == "blob" {
			files[fields[3]] = fields[2]
		}
	}
	return files, err
}

func (m *mirror) read(ctx context.Context, blob string) ([]byte, error) {
	data, err := m.git(ctx, nil, "cat-file", "blob", blob)
	m.isSpent = m.isSpent || err != nil
	return data, err
}

func (m *mirror) write(ctx context.Context, data []byte) (blob string, err error) {
	return m.object(ctx, data, "hash-object", "-w", "--stdin")
}

// commit returns a new commit of the files. It has no parent if that is "".
func (m *mirror) commit(ctx context.Context, files map[string]string, parent string) (string, error) {
	var listing bytes.Buffer
	for name, blob := range files {
		fmt.Fprintf(&listing, "100644 blob %s\t%s\n", blob, name)
	}
	tree, err := m.object(ctx, listing.Bytes(), "mktree")
	if err != nil {
		return "", err
	}
	args := []string{"commit-tree", "--no-gpg-sign", "-m", "History", tree}
	if parent != "" {
		args = append(args, "-p", parent)
	}
	return m.object(ctx, nil, args...)
}

// push moves a branch of the remote from one commit, or from "" for none, to another.
func (m *mirror) push(ctx context.Context, name, from, to string) error {
	ref := heads + name
	if _, err := m.git(ctx, nil, "push", "--quiet", "--no-signed", "--force-with-lease="+ref+":"+from, "--", m.url, to+":"+ref); err != nil {
		return err
	}
	_, err := m.git(ctx, nil, "update-ref", ref, to)
	return err
}

func (m *mirror) object(ctx context.Context, stdin []byte, args ...string) (string, error) {
	id, err := m.git(ctx, stdin, args...)
	return string(bytes.TrimSpace(id)), err
}

// otherRepository are the variables by which a Git hook that runs ecc would point Git at the project's repository.
var otherRepository = []string{
	"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_NAMESPACE",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH",
}

// git runs with the user's own settings, for their credentials, but without their hooks and their name.
func (m *mirror) git(ctx context.Context, stdin []byte, args ...string) ([]byte, error) {
	settings := []string{"-c", "core.hooksPath=" + os.DevNull, "-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false"}
	command := exec.CommandContext(ctx, "git", append(settings, args...)...)
	command.Dir = m.dir
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(otherRepository, name)
	})
	command.Env = append(command.Env, "GIT_DIR="+m.dir, "GIT_AUTHOR_NAME=ecc", "GIT_AUTHOR_EMAIL=", "GIT_COMMITTER_NAME=ecc", "GIT_COMMITTER_EMAIL=")
	command.Stdin = bytes.NewReader(stdin)
	command.WaitDelay = time.Second // An SSH connection that stays open holds the streams.
	var complaint strings.Builder
	command.Stderr = &complaint
	out, err := command.Output()
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return out, nil
	}
	if ctx.Err() != nil {
		m.isSpent = true
		return nil, ctx.Err()
	}
	const maxComplaint = 400
	return nil, fmt.Errorf("git %s: %s (%w)", args[0], text.Line(strings.ReplaceAll(complaint.String(), m.url, Shown(m.url)), maxComplaint), err)
}

package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"filippo.io/age"
)

const (
	// format is that of a branch. A pack has one of its own.
	format       = 1
	manifestFile = "manifest.age"
	packSuffix   = ".pack.age"
)

// A manifest says whose a branch is.
type manifest struct {
	Format  int    `json:"format"`
	Project string `json:"project"`
	Host    string `json:"host"`
	// These stand for the erasures, and for the redaction rules, that its packs have been through.
	Erasures  string `json:"erasures"`
	Redaction string `json:"redaction"`
}

// A branch is one machine's history of a project.
type branch struct {
	manifest
	name  string
	tip   string            // the commit that the remote has, or "" for a new branch
	packs map[string]string // the blob of each, by its name
	// isRewritten means that a pack has lost something, so that no earlier commit may stay reachable.
	isRewritten bool
}

func (r *Remote) readBranch(ctx context.Context, name, tip string) (*branch, error) {
	b := &branch{name: name, tip: tip, packs: map[string]string{}}
	files, err := r.mirror.files(ctx, tip)
	if err != nil {
		return nil, err
	}
	for file, blob := range files {
		if pack, isPack := strings.CutSuffix(file, packSuffix); isPack {
			b.packs[pack] = blob
		}
	}
	if files[manifestFile] == "" {
		return nil, b.damaged(manifestFile, errors.New("it is missing"))
	}
	sealed, err := r.mirror.read(ctx, files[manifestFile])
	if err != nil {
		return nil, err
	}
	plain, err := unseal(r.key, sealed)
	if _, isWrongKey := errors.AsType[*age.NoIdentityMatchError](err); isWrongKey {
		return nil, fmt.Errorf("the key does not open the branch %s of %s, and nothing was changed "+
			"(run ecc remote key on the machine that pushed it, and give that key to ecc remote key - here)", name, r.URL())
	}
	if err == nil {
		err = json.Unmarshal([]byte(plain), &b.manifest)
	}
	switch {
	case b.Format > format:
		return nil, fmt.Errorf("the branch %s has format %d, and this ecc knows only up to format %d (upgrade ecc)", name, b.Format, format)
	case err != nil:
		return nil, b.damaged(manifestFile, err)
	case b.Project != r.project:
		return nil, b.damaged(manifestFile, errors.New("it is another project's"))
	}
	return b, nil
}

func (b *branch) damaged(file string, cause error) error {
	return fmt.Errorf("%s on the branch %s is damaged, and nothing was changed: %w "+
		"(delete that branch on the remote, and the next push of a machine that has its history sends it again)", file, b.name, cause)
}

func (r *Remote) readPack(ctx context.Context, b *branch, name string) (string, error) {
	sealed, err := r.mirror.read(ctx, b.packs[name])
	if err != nil {
		return "", err
	}
	pack, err := unseal(r.key, sealed)
	if err != nil {
		return "", b.damaged(name+packSuffix, err)
	}
	return pack, nil
}

// store returns the blob of a text, encrypted.
func (r *Remote) store(ctx context.Context, plain string) (string, error) {
	sealed, err := seal(r.key, plain)
	if err != nil {
		return "", err
	}
	return r.mirror.write(ctx, sealed)
}

// errMoved means that the branch changed on the remote since it was fetched.
var errMoved = errors.New("the branch changed meanwhile (try again)")

// publish makes the remote's branch what b now is, unless it has moved.
func (r *Remote) publish(ctx context.Context, b *branch) error {
	encoded, err := json.Marshal(b.manifest)
	if err != nil {
		return err
	}
	files := map[string]string{}
	if files[manifestFile], err = r.store(ctx, string(encoded)); err != nil {
		return err
	}
	for name, blob := range b.packs {
		files[name+packSuffix] = blob
	}
	parent := b.tip
	if b.isRewritten {
		parent = ""
		r.mirror.isSpent = true
	}
	commit, err := r.mirror.commit(ctx, files, parent)
	if err != nil {
		return err
	}
	if err = r.mirror.push(ctx, b.name, b.tip, commit); err == nil {
		return nil
	}
	// A push that a killed ecc had started may have arrived first.
	if tips, fetchErr := r.mirror.fetch(ctx); fetchErr == nil && tips[b.name] != b.tip {
		err = errMoved
	}
	return fmt.Errorf("push to %s: %w", r.URL(), err)
}

// again repeats an exchange whose branch moved under it.
func again(exchange func() error) (err error) {
	const attempts = 3
	for range attempts {
		if err = exchange(); !errors.Is(err, errMoved) {
			break
		}
	}
	return err
}

// Package pull installs and removes the models of package catalog.
//
// A file grows under another name, and takes its own only once its checksum is
// right. So a reader never sees half a model, and a pull that was interrupted
// goes on from where it stopped.
package pull

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"ecc/core/model/catalog"
	"ecc/core/model/embed"
	"ecc/internal/config"
)

// partial ends the name of a file that is not complete or not yet checked.
const partial = ".partial"

// A Puller installs models into Config.ModelsDir.
type Puller struct {
	Config config.Config
	// From is a folder that holds the files. When it is empty they come from Hub.
	From string
	Hub  Hub
	// Progress is told how much of a step is done: bytes of a file, or rows of the static table.
	Progress func(step string, done, total int64)
}

// Pull installs m, keeping the files that are already right, and reports whether it changed any.
func (p Puller) Pull(ctx context.Context, m catalog.Model) (changed bool, err error) {
	p.Config.Embed = true // Using the model is off, not installing it.
	if m.Name == catalog.Static.Name {
		if embed.VerifyStatic(p.Config) == nil {
			return false, nil
		}
		if _, err := p.Pull(ctx, catalog.MiniLM); err != nil {
			return false, err
		}
	}
	lock, err := lock(p.Config.ModelsDir, m)
	if err != nil {
		return false, err
	}
	defer lock.Close()
	if err := os.MkdirAll(m.Folder(p.Config.ModelsDir), 0o755); err != nil {
		return false, err
	}
	if m.Name == catalog.Static.Name {
		return true, p.derive(ctx)
	}
	for _, f := range m.Files {
		fetched, err := p.install(ctx, m, f)
		if err != nil {
			return changed, fmt.Errorf("pull %s: %w", m.Name, err)
		}
		changed = changed || fetched
	}
	return changed, nil
}

// Remove deletes m and any unfinished download of it, and reports whether there was anything.
// It leaves alone whatever else the user keeps in the folder.
func Remove(dir string, m catalog.Model) (removed bool, err error) {
	if _, err := os.Stat(m.Folder(dir)); errors.Is(err, os.ErrNotExist) {
		return false, nil
	}
	lock, err := lock(dir, m)
	if err != nil {
		return false, err
	}
	defer lock.Close()
	for _, f := range slices.Concat(m.Files, m.Downloads()) {
		for _, path := range []string{m.Path(dir, f), m.Path(dir, f) + partial} {
			err := os.Remove(path)
			if err != nil && !errors.Is(err, os.ErrNotExist) {
				return removed, err
			}
			removed = removed || err == nil
		}
	}
	_ = os.Remove(m.Folder(dir)) // fails unless it is empty
	return removed, nil
}

// lock keeps two processes from writing one partial file.
func lock(dir string, m catalog.Model) (*flock.Flock, error) {
	if dir == "" {
		return nil, catalog.ErrNoDirectory
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("make the models directory (ECC_MODELS_DIR): %w", err)
	}
	lock := flock.New(filepath.Join(dir, "."+m.Name+".lock"))
	held, err := lock.TryLock()
	if err == nil && !held {
		err = fmt.Errorf("another ecc is pulling %s; try again when it has finished", m.Name)
	}
	return lock, err
}

// A source is a file that can be installed.
type source struct {
	name   string
	size   int64
	sha256 string // empty if nobody vouches for the file
	// open reads from offset if it can, or else from 0, and says which.
	open func(offset int64) (body io.ReadCloser, from int64, err error)
}

func (p Puller) install(ctx context.Context, m catalog.Model, f catalog.File) (changed bool, err error) {
	path := m.Path(p.Config.ModelsDir, f)
	if f.SHA256 != "" && verify(path, f.Size, f.SHA256) == nil {
		return false, nil
	}
	from, err := p.source(ctx, m, f)
	if err != nil {
		return false, err
	}
	if f.SHA256 == "" && from.sha256 != "" && verify(path, from.size, from.sha256) == nil {
		return false, nil
	}
	report := func(done int64) { p.Progress(filepath.Base(path), done, from.size) }
	if err := fetch(ctx, from, path+partial, report); err != nil {
		return false, err
	}
	return true, os.Rename(path+partial, path)
}

func (p Puller) source(ctx context.Context, m catalog.Model, f catalog.File) (source, error) {
	if p.From != "" {
		// Another machine's models directory has a converted file, and not what it was made from.
		if from, err := inFolder(p.From, m, f); err == nil || f.MadeFrom == nil {
			return from, err
		}
	}
	if f.MadeFrom != nil {
		return p.converted(ctx, m, f)
	}
	return p.Hub.source(ctx, m, f)
}

func (p Puller) derive(ctx context.Context) error {
	table, err := embed.Distil(ctx, p.Config, func(done, total int) { p.Progress("static table", int64(done), int64(total)) })
	if err != nil {
		return fmt.Errorf("derive the static model: %w", err)
	}
	path := catalog.Static.Path(p.Config.ModelsDir, catalog.Static.Files[0])
	if err := os.WriteFile(path+partial, table, 0o644); err != nil {
		return err
	}
	return os.Rename(path+partial, path)
}

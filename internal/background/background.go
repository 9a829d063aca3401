// Package background does the work that is too slow for a hook: embedding new
// records, refining a handoff with a model, and pushing to the person's remote.
//
// A hook calls Start, which leaves a file for each job and starts `ecc background`
// unless that is running. It calls Work, and ends when no job is left. There is
// no daemon, and a project has at most one worker.
package background

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"ecc/core/model/catalog"
	"ecc/internal/beside"
	"ecc/internal/config"
	"ecc/internal/project"
)

const (
	// jobFolder has a file a job, holding its session if it has one.
	// A job asked for twice has one name, and so is done once.
	jobFolder = project.JobFolder
	jobSuffix = ".job"
	indexJob  = jobFolder + "/index" + jobSuffix
	pushJob   = jobFolder + "/upload" + jobSuffix // It sorts last, so that no job waits for the network.
	lockFile  = jobFolder + "/lock"
)

// Start asks for new records to be embedded and, if refine is set, for the
// session's handoff to be synthesized at the configured tier. It does not wait,
// and with no model to use it does nothing.
func Start(p *project.Project, session string, refine bool) error {
	cfg := config.Load(p)
	installed := func(m catalog.Model) bool { return m.Check(cfg.ModelsDir) == nil }
	embeds := cfg.Embed && (installed(catalog.Static) || installed(catalog.MiniLM))
	refine = refine && session != "" && cfg.Tier != "tier1" &&
		(embeds || cfg.Tier == "tier4" || cfg.GGUF != "" || slices.ContainsFunc(catalog.Language, installed))
	if !embeds && !refine {
		return nil
	}
	var err error
	if embeds {
		err = p.Private().Replace(indexJob, nil)
	}
	if refine {
		name := fmt.Sprintf("%s/session-%08x%s", jobFolder, crc32.ChecksumIEEE([]byte(session)), jobSuffix)
		err = errors.Join(err, p.Private().Replace(name, []byte(session)))
	}
	if err == nil {
		err = wake(p)
	}
	if err != nil {
		return fmt.Errorf("start the background work: %w", err)
	}
	return nil
}

// StartPush asks for the history to be pushed, if the user has chosen that. It does not wait.
func StartPush(p *project.Project) error {
	if cfg := config.Load(p); !cfg.AutoPush || cfg.Remote == "" {
		return nil
	}
	err := p.Private().Replace(pushJob, nil)
	if err == nil {
		err = wake(p)
	}
	if err != nil {
		return fmt.Errorf("start the push: %w", err)
	}
	return nil
}

// wake makes sure that a worker will see the jobs that are there now. Whoever
// holds the lock sees to that after letting it go: see Work.
func wake(p *project.Project) error {
	lock, err := tryLock(p)
	if lock == nil {
		return err
	}
	if err := lock.Close(); err != nil {
		return err
	}
	for _, folder := range beside.Folders() {
		if program, err := exec.LookPath(filepath.Join(folder, "ecc")); err == nil {
			// It gets none of the hook's streams, which the assistant reads to their end.
			return startDetached(exec.Command(program, "background", "--project-dir", p.Root))
		}
	}
	return errors.New("ecc is not beside ecc-hook (install ecc again)")
}

// tryLock returns the worker's lock, or nil if another process has it.
func tryLock(p *project.Project) (*flock.Flock, error) {
	files, err := p.Private().Files()
	if err != nil {
		return nil, err
	}
	defer files.Close()
	if err := files.MkdirAll(jobFolder, 0o700); err != nil {
		return nil, err
	}
	// It is made through files, which follows no link out of the project.
	file, err := files.OpenFile(lockFile, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	file.Close()
	lock := flock.New(p.Private().Path(lockFile), flock.SetFlag(os.O_RDWR))
	if held, err := lock.TryLock(); !held {
		return nil, err
	}
	return lock, nil
}

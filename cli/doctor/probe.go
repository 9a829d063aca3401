package doctor

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"ecc/hooks"
	"ecc/hooks/wiring"
	"ecc/internal/project"
	eccsql "ecc/sql"
)

const (
	probeLimit = 30 * time.Second
	probeTask  = "Teach the doctor to juggle"
	reinstall  = "install ecc again, so that ecc and ecc-hook on PATH are the same version as this one"
)

// A probe is a throw-away project whose memory holds one task.
type probe struct {
	dir string
	db  *sql.DB
}

// withProbe returns what try makes of a new probe, and then deletes it.
func withProbe(ctx context.Context, try func(context.Context, probe) error) error {
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	dir, err := os.MkdirTemp("", "ecc-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	db, err := eccsql.Create(&project.Project{Root: dir})
	if err != nil {
		return err
	}
	defer db.Close()
	event := eccsql.Options{"kind": "prompt", "text": probeTask, "session": "earlier"}
	if _, err := eccsql.Text(ctx, db, "SELECT ecc_capture(?)", event.String()); err != nil {
		return err
	}
	return try(ctx, probe{dir, db})
}

// command runs a program in the probe. It inherits only what finds programs: an
// assistant that runs doctor sets variables that name itself and the real project.
func (p probe) command(ctx context.Context, line ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, line[0], line[1:]...)
	command.Dir, command.WaitDelay = p.dir, time.Second
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "PATHEXT=" + os.Getenv("PATHEXT")}
	return command
}

// checkHook starts a session as the assistant would, and wants it recorded and briefed.
func checkHook(ctx context.Context, site wiring.Site, a hooks.Assistant) Check {
	err := withProbe(ctx, func(ctx context.Context, p probe) error {
		start := site.Start(a, a.StartPayload(p.dir))
		hook := p.command(ctx, start.Arguments...)
		hook.Stdin = strings.NewReader(start.Input)
		hook.Dir = filepath.Join(p.dir, start.Folder)
		if err := os.MkdirAll(hook.Dir, 0o750); err != nil {
			return err
		}
		reply, err := hook.Output()
		if err != nil {
			return fmt.Errorf("the hook did not run: %w", err)
		}
		if !json.Valid(reply) || !bytes.Contains(reply, []byte(probeTask)) {
			return errors.New("the hook gave no brief")
		}
		recorded, err := eccsql.Text(ctx, p.db, "SELECT id FROM ecc_events WHERE assistant = ?", a.Name)
		if err == nil && recorded == "" {
			err = errors.New("the hook recorded nothing")
		}
		return err
	})
	if err != nil {
		return failed(a.Name+" hook", err, reinstall)
	}
	return passed(a.Name+" hook", "works once you "+site.Trust(a))
}

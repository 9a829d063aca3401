package cli

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"ecc/cli/remote"
	"ecc/internal/background"
	"ecc/internal/project"
	eccsql "ecc/sql"
)

// backgroundCommand is what a hook starts after a turn. Nobody reads its output, so failures go to the log.
func backgroundCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:    "background",
		Short:  "Do the jobs that hooks have left, then end",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			p, _, err := a.project()
			if err != nil {
				return err
			}
			report := func(err error) {
				if err != nil && a.ctx.Err() == nil {
					_ = eccsql.LogFailure(p, "ecc background", err) // There is nowhere else to report to.
				}
			}
			err = background.Work(a.ctx, p, func(job background.Job) { report(a.doJob(p, job)) })
			report(err)
			return err
		},
	}
}

// doJob opens the database afresh, since it may have been replaced during the last job.
func (a *app) doJob(p *project.Project, job background.Job) error {
	db, err := eccsql.OpenFound(p, eccsql.DefaultWait)
	if err != nil {
		return err
	}
	defer db.Close()
	if job.IsPush {
		return a.pushUnattended(p, db)
	}
	if job.Session == "" {
		_, err = eccsql.Text(a.ctx, db, "SELECT ecc_index()")
		return err
	}
	fallback, err := eccsql.Text(a.ctx, db, "SELECT ecc_synthesize(?) ->> 'fallback'", job.Session)
	if fallback != "" {
		return errors.New(fallback)
	}
	return err
}

// pushUnattended gives up on a remote that does not answer, since the project's other jobs wait.
func (a *app) pushUnattended(p *project.Project, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(a.ctx, 10*time.Minute)
	defer cancel()
	r, err := remote.Open(ctx, p, db)
	if err != nil {
		return err
	}
	defer r.Close()
	pushed, err := r.Push(ctx, false)
	if err == nil && pushed.Warning() != "" {
		err = errors.New(pushed.Warning())
	}
	return err
}

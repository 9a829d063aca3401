package cli

import (
	"errors"

	"github.com/spf13/cobra"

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
			err = background.Work(a.ctx, p, func(session string) { report(a.doJob(p, session)) })
			report(err)
			return err
		},
	}
}

// doJob opens the database afresh, since it may have been replaced during the last job.
func (a *app) doJob(p *project.Project, session string) error {
	db, err := eccsql.OpenProject(p, eccsql.DefaultWait)
	if err != nil {
		return err
	}
	defer db.Close()
	if session == "" {
		_, err = eccsql.Text(a.ctx, db, "SELECT ecc_index()")
		return err
	}
	fallback, err := eccsql.Text(a.ctx, db, "SELECT ecc_synthesize(?) ->> 'fallback'", session)
	if fallback != "" {
		return errors.New(fallback)
	}
	return err
}

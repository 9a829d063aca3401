package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

// pruneBatch events go in each transaction, so that hooks get their turn at the lock.
const pruneBatch = 2000

func pruneCommand(a *app) *cobra.Command {
	var before string
	var dryRun bool
	c := &cobra.Command{
		Use:     "prune",
		Short:   "Delete old events and compact the database; notes are kept",
		Example: `  ecc prune --before "90 days ago" --dry-run`,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			total, err := a.prune(eccsql.Options{"before": before, "dry_run": true})
			if err == nil && !dryRun && total.Events > 0 {
				total.Events, err = a.pruneAll(total.Before)
			}
			switch {
			case err != nil:
				return err
			case total.Before.IsZero():
				return errors.New(`nothing says which events are old (add --before "90 days ago", or set retention_days in your own ecc/config.yaml)`)
			case a.json:
				return printJSON(total)
			}
			verb := map[bool]string{true: "Would delete", false: "Deleted"}[dryRun]
			say("%s %s from before %s.", verb, count(total.Events, "event"), minute(total.Before))
			return nil
		},
	}
	c.Flags().StringVar(&before, "before", "", `a date, an instant, or words such as "3 months ago" (default: the setting retention_days)`)
	c.Flags().BoolVar(&dryRun, "dry-run", false, "only count them")
	return a.withJSON(c)
}

type pruned struct {
	Events int       `json:"events"`
	Before time.Time `json:"before"`
}

func (a *app) prune(options eccsql.Options) (pruned, error) {
	return fetch[pruned](a, "SELECT ecc_prune(?)", options.String())
}

func (a *app) pruneAll(before time.Time) (events int, err error) {
	for {
		batch, err := a.prune(eccsql.Options{"before": before, "limit": pruneBatch})
		if events += batch.Events; err != nil {
			return events, err
		}
		if batch.Events < pruneBatch {
			_, err := a.opened.ExecContext(a.ctx, "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
			return events, err
		}
	}
}

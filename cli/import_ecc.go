package cli

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"ecc/internal/foreign"
	eccsql "ecc/sql"
)

func importEccCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "ecc FILE",
		Short: "Merge another ecc database, or a backup",
		Long: "Merge the events and proposals of another ecc database, or of a backup. Nothing is doubled, what you erased\n" +
			"here stays out, and what you erased there is erased here too. Approved notes come with Git.",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			db, err := a.db()
			if err != nil {
				return err
			}
			// The file is only read, and may need migrating. SQLite deletes a database without a name, even after a kill.
			scratch := eccsql.Open("", eccsql.DefaultWait)
			defer scratch.Close()
			if err := a.copyMemory(args[0], scratch); err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			merged, err := eccsql.Merge(a.ctx, scratch, db, eccsql.Options{"root": a.checkout()})
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return a.sayMerged(args[0]+" (ecc)", merged)
		},
	})
}

func (a *app) copyMemory(path string, into *sql.DB) error {
	source, err := foreign.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	if !source.Has(a.ctx, "ecc_meta") {
		return errors.New("this database is not ecc's (ecc import --help lists the other formats)")
	}
	if err := source.CopyTo(a.ctx, into); err != nil {
		return err
	}
	if verdict, err := eccsql.Text(a.ctx, into, "PRAGMA quick_check(1)"); err != nil || verdict != "ok" {
		return errors.New("the database is damaged, and nothing was imported (ecc doctor --repair mends it in its own project)")
	}
	return nil
}

// sayMerged prints one line for what came from a source, and one for what was erased.
func (a *app) sayMerged(source string, m eccsql.Merged) error {
	if m.Erased.Warning != "" {
		warn("%s", m.Erased.Warning)
	}
	if a.json {
		return printJSON(m)
	}
	parts := []string{count(m.Events, "event") + " and " + count(m.Proposals, "proposal") + " added"}
	if m.Updated > 0 {
		parts = append(parts, count(m.Updated, "proposal")+" updated")
	}
	if m.Known > 0 {
		parts = append(parts, fmt.Sprintf("%d already stored", m.Known))
	}
	if m.Skipped > 0 {
		parts = append(parts, fmt.Sprintf("%d skipped", m.Skipped))
	}
	say("%s: %s", source, strings.Join(parts, ", "))
	if m.Erased.Events+m.Erased.Notes > 0 {
		forgottenHere{Events: m.Erased.Events, Notes: m.Erased.Notes, Kept: m.Erased.Kept}.print()
	}
	return nil
}

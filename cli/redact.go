package cli

import (
	"strings"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func redactCommand(a *app) *cobra.Command {
	var dryRun bool
	c := &cobra.Command{
		Use:   "redact",
		Short: "Apply today's rules for secrets and ignored files to what is stored",
		Long: "Apply today's rules for secrets and ignored files to what is already stored. It cannot be undone.\n" +
			"Note files are left as they are.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			report := func(r redacted) { r.print(dryRun) }
			return show(a, report, "SELECT ecc_redact(?)", eccsql.Options{"dry_run": dryRun}.String())
		},
	}
	c.Flags().BoolVar(&dryRun, "dry-run", false, "only count what would change")
	return a.withJSON(c)
}

type redacted struct {
	Events, Notes, Copies int
	Files                 []string
	Warning               string
}

func (r redacted) print(dryRun bool) {
	verb := "Redacted"
	if dryRun {
		verb = "Would redact"
	}
	say("%s %s, %s and %s.", verb, count(r.Events, "event"), count(r.Notes, "note"), count(r.Copies, "other record"))
	if len(r.Files) > 0 {
		warn("these note files hold a secret, and are yours to edit: %s", strings.Join(r.Files, ", "))
	}
	if r.Warning != "" {
		warn("%s", r.Warning)
	}
}

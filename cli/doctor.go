package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"ecc/cli/doctor"
)

func doctorCommand(a *app) *cobra.Command {
	var repair bool
	c := &cobra.Command{
		Use:   "doctor",
		Short: "Check each link from the assistants to the memory, and say how to mend it",
		Long: "Check the database, the settings, each assistant's config and hook, the MCP server, the models and\n" +
			"recent failures. The hooks and the server are tried on a throw-away project, so the memory gets no\n" +
			"trace of it. Exits 1 if a check fails; a warning does not count.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			p, checkout, err := a.project()
			if err != nil {
				return err
			}
			checks := doctor.Examine(a.ctx, p, checkout, repair)
			ok := !slices.ContainsFunc(checks, func(c doctor.Check) bool { return c.Status == doctor.Failed })
			if a.json {
				err = printJSON(map[string]any{"ok": ok, "checks": checks})
			} else {
				printChecks(checks)
			}
			if err == nil && !ok {
				err = errors.New("a check failed (its fix is given with it)")
			}
			return err
		},
	}
	c.Flags().BoolVar(&repair, "repair", false, "rebuild the database if it is corrupt, keeping the damaged file")
	return a.withJSON(c)
}

func printChecks(checks []doctor.Check) {
	var rows [][]string
	for _, check := range checks {
		rows = append(rows, []string{check.Status, check.Name, check.Detail})
		if check.Fix != "" {
			rows = append(rows, []string{"", "", "fix: " + check.Fix})
		}
	}
	printTable(rows)
}

package cli

import (
	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func undoCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:   "undo [ID]",
		Short: "Take back your last approval or rejection",
		Long: "Take back the last approval or rejection, made here or on the page, unless one of its notes has changed since.\n" +
			"With an id, it does so only if that decision was about the id.",
		Args: cobra.MaximumNArgs(1),
	}
	a.withJSON(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		id := ""
		if len(args) > 0 {
			id = args[0]
		}
		return show(a, printOutcomes, "SELECT ecc_undo(?, ?)", id, eccsql.Options{"root": a.checkout()}.String())
	}
	return c
}

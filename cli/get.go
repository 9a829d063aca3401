package cli

import "github.com/spf13/cobra"

func getCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "get ID",
		Short: "Show a note, or a proposed change, in full",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return show(a, note.print, "SELECT ecc_get(?, ?)", args[0], a.reading().String())
		},
	})
}

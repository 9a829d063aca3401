package cli

import (
	"github.com/spf13/cobra"

	"ecc"
)

func versionCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "version",
		Short: "Print ecc's version",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.json {
				return printJSON(map[string]string{"version": ecc.Version})
			}
			say("%s", ecc.Version)
			return nil
		},
	})
}

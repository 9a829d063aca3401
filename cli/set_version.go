package cli

import (
	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func setVersionCommand(a *app) *cobra.Command {
	var at string
	c := &cobra.Command{
		Use:     "set-version VERSION",
		Short:   "Record that the project took a version, for --during-version",
		Long:    "Record that the project took a version, for ecc search --during-version. Git tags need no recording.",
		Example: "  ecc set-version 2.0 --time 2026-03-01T09:00:00Z",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return show(a, func(release struct{ Version, Time string }) {
				say("version %s since %s", release.Version, release.Time)
			}, "SELECT ecc_set_version(?, ?)", args[0], eccsql.Options{"time": at}.String())
		},
	}
	c.Flags().StringVar(&at, "time", "", "when, in RFC 3339 (default now)")
	return a.withJSON(c)
}

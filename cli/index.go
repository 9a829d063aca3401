package cli

import "github.com/spf13/cobra"

func indexCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "index",
		Short: "Embed the records that have no vector yet",
		Long: "Embed the records that have no vector yet. The hooks do this after each turn, so it is needed only\n" +
			"after an import or a change of model. It can be stopped at any time, and goes on from there.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return show(a, func(report struct {
				Embedded     int
				Tier, Reason string
			}) {
				if report.Reason != "" {
					warn("%s", report.Reason)
				}
				say("records embedded: %d; recall is %s", report.Embedded, report.Tier)
			}, "SELECT ecc_index()")
		},
	})
}

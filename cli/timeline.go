package cli

import (
	"time"

	"github.com/spf13/cobra"
)

func timelineCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "timeline ID",
		Short: "Show what a note replaced and what replaced it, oldest first",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return show(a, func(steps []note) {
				var rows [][]string
				for _, n := range steps {
					if n.Reason != "" {
						n.Summary += " (" + n.Reason + ")"
					}
					rows = append(rows, []string{n.ID, n.Time.Local().Format(time.DateOnly), n.Status, n.Summary})
				}
				printTable(rows)
			}, "SELECT ecc_timeline(?, ?)", args[0], a.reading().String())
		},
	})
}

package cli

import (
	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func getCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "get ID",
		Short: "Show a note, a proposed change or an event in full",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			const selectEvent = "SELECT ecc_list(?) -> '$.items[0]'"
			byID := eccsql.Options{"scope": "events", "id": args[:1]}.String()
			if event, err := a.text(selectEvent, byID); err == nil && event != "" {
				return show(a, func(e item) { printTable([][]string{e.heading()}); say("%s", e.Text) }, selectEvent, byID)
			}
			return show(a, note.print, "SELECT ecc_get(?, ?)", args[0], a.reading().String())
		},
	})
}

package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

func forgetCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "forget ID",
		Short: "Erase an event, a session or a note for good",
		Long: "Erase an event, a session or a note for good, with all that was derived from it. It cannot be undone.\n" +
			"To take a note out of use and keep its history, use ecc retire.",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return show(a, func(result struct {
				Events, Notes int
				Kept          []string
				Warning       string
			}) {
				say("Erased %s and %s.", count(result.Events, "event"), count(result.Notes, "note"))
				if len(result.Kept) > 0 {
					warn("these approved notes rest on what was erased, and stay until you forget them too: %s", strings.Join(result.Kept, ", "))
				}
				if result.Warning != "" {
					warn("%s", result.Warning)
				}
			}, "SELECT ecc_forget(?)", args[0])
		},
	})
}

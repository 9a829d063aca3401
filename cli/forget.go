package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

func forgetCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:   "forget ID",
		Short: "Erase an event, a session or a note for good",
		Long: "Erase an event, a session or a note for good, with all that was derived from it. It cannot be undone.\n" +
			"To take a note out of use and keep its history, use ecc retire.",
		Args: cobra.ExactArgs(1),
	}
	options := a.changeFlags(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		return show(a, forgotten.print, "SELECT ecc_forget(?, ?)", args[0], options().String())
	}
	return c
}

type forgotten struct {
	Events, Notes int
	Kept          []string
	Warning       string
}

func (f forgotten) print() {
	say("Erased %s and %s.", count(f.Events, "event"), count(f.Notes, "note"))
	if len(f.Kept) > 0 {
		warn("these approved notes rest on what was erased, and stay until you forget them too: %s", strings.Join(f.Kept, ", "))
	}
	if f.Warning != "" {
		warn("%s", f.Warning)
	}
}

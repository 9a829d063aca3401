package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"ecc/internal/text"
	eccsql "ecc/sql"
)

func exportCommand(a *app) *cobra.Command {
	var format string
	var personal bool
	c := &cobra.Command{
		Use:   "export",
		Short: "Print all notes, as Markdown or JSON",
		Long: "Print all notes, archived ones too. Markdown is for reading. JSON also holds the waiting changes, the\n" +
			"suspects and the journal, and `ecc import json` restores all of it. Events are not exported: see `ecc backup`.",
		Example: "  ecc export --json > notes.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.json {
				format = "json"
			}
			out, err := a.text("SELECT ecc_export(?)", eccsql.Options{"root": a.checkout(), "format": format, "personal": personal}.String())
			if err != nil {
				return err
			}
			if format == "json" {
				return printJSON(json.RawMessage(out))
			}
			_, err = fmt.Print(text.Printable(out))
			return err
		},
	}
	c.Flags().StringVar(&format, "format", "markdown", "markdown or json")
	c.Flags().BoolVar(&personal, "personal", false, "include your personal notes")
	return a.withJSON(c)
}

package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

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

func importJSONCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "json FILE",
		Short: "Restore notes from ecc export --json",
		Long:  "Restore notes from `ecc export --json`, with their ids, statuses, links and history. Approved notes stay\napproved, so import only a file that you trust. The file - is standard input.",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			read := func() ([]byte, error) { return os.ReadFile(args[0]) }
			if args[0] == "-" {
				read = func() ([]byte, error) { return io.ReadAll(os.Stdin) }
			}
			data, err := read()
			if err != nil {
				return err
			}
			return show(a, func(r struct {
				Added, Known int
				Differ       []string
			}) {
				say("%s added, %d already stored", count(r.Added, "note"), r.Known)
				if len(r.Differ) > 0 {
					warn("these say something else here, and were left as they are: %s", strings.Join(r.Differ, ", "))
				}
			}, "SELECT ecc_import(?, ?)", text.Decode(data), eccsql.Options{"root": a.checkout()}.String())
		},
	})
}

package cli

import (
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"ecc/internal/text"
	eccsql "ecc/sql"
)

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
				Added, Known, Forgotten int
				Differ                  []string
			}) {
				say("%s added, %d already stored", count(r.Added, "note"), r.Known)
				if r.Forgotten > 0 {
					say("Left out %s that you had erased.", count(r.Forgotten, "note"))
				}
				if len(r.Differ) > 0 {
					warn("these say something else here, and were left as they are: %s", strings.Join(r.Differ, ", "))
				}
			}, "SELECT ecc_import(?, ?)", text.Decode(data), eccsql.Options{"root": a.checkout()}.String())
		},
	})
}

package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"ecc/hooks/wiring"
	"ecc/internal/text"
	eccsql "ecc/sql"
)

func exportCommand(a *app) *cobra.Command {
	var format string
	var personal, agentsMD bool
	c := &cobra.Command{
		Use:   "export",
		Short: "Print all notes, as Markdown or JSON",
		Long: "Print all notes, archived ones too. Markdown is for reading. JSON also holds the waiting changes, the\n" +
			"suspects and the journal, and `ecc import json` restores all of it. Events are not exported: see `ecc backup`.",
		Example: "  ecc export --json > notes.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if agentsMD {
				return a.exportRules()
			}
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
	c.Flags().BoolVar(&agentsMD, "agents-md", false, "keep the approved rules in a marked block of AGENTS.md")
	a.withJSON(c)
	for _, other := range []string{"format", "personal", "json"} {
		c.MarkFlagsMutuallyExclusive("agents-md", other)
	}
	return c
}

// exportRules reads the note files first, since a merge may just have changed them.
func (a *app) exportRules() error {
	root := a.checkout()
	if _, err := a.text("SELECT ecc_sync(?)", eccsql.Options{"root": root}.String()); err != nil {
		return err
	}
	changed, err := wiring.KeepRules(root, func(rest string) (string, error) {
		return a.text("SELECT ecc_export(?)", eccsql.Options{"root": root, "format": "rules", "loaded": rest}.String())
	})
	switch {
	case err != nil:
		return err
	case changed:
		say("Wrote the approved rules to %s.", wiring.RulesFile)
	default:
		say("%s is up to date.", wiring.RulesFile)
	}
	return nil
}

package cli

import (
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"
)

func getCommand(a *app) *cobra.Command {
	var around int
	c := &cobra.Command{
		Use:     "get ID",
		Short:   "Show a note, a proposed change or an event in full",
		Example: "  ecc get e-k3j5w2mzq7xa --around 3",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			options := a.reading()
			options["around"] = around
			result, err := fetch[json.RawMessage](a, "SELECT ecc_get(?, ?)", args[0], options.String())
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(result)
			}
			return printRecord(result)
		},
	}
	c.Flags().IntVar(&around, "around", 0, "with an event, show this many of the things said before it, and after it")
	return a.withJSON(c)
}

// printRecord prints what ecc_get returned. Only an event has a source.
func printRecord(result json.RawMessage) error {
	var record struct{ Source string }
	if err := json.Unmarshal(result, &record); err != nil {
		return err
	}
	var value interface{ print() } = &note{}
	if record.Source != "" {
		value = &exchange{}
	}
	if err := json.Unmarshal(result, value); err != nil {
		return err
	}
	value.print()
	return nil
}

// An exchange is an event with what was said around it.
type exchange struct {
	item
	Files         []string
	MadeIn        string `json:"made_in"`
	Before, After []item
}

func (x exchange) print() {
	for _, said := range x.Before {
		printAside(said)
		say("")
	}
	printTable([][]string{x.heading()})
	say("%s", x.Text)
	if len(x.Files) > 0 {
		say("files: %s", strings.Join(x.Files, ", "))
	}
	if x.MadeIn != "" {
		say("made in session %s", x.MadeIn)
	}
	for _, said := range x.After {
		say("")
		printAside(said)
	}
}

func printAside(said item) {
	say("    %s", joined("  ", said.heading()...))
	say("    %s", strings.ReplaceAll(said.Text, "\n", "\n    "))
}

package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	eccsql "ecc/sql"
)

func recallCommand(a *app) *cobra.Command {
	c := searchCommand(a)
	c.Use = "recall [QUESTION…]"
	c.Short = "Ask the memory a question, or print the full brief"
	c.Long = "With a question, the same as ecc search. With none, print the full brief."
	c.Example = "  ecc recall\n  ecc recall why did we drop Redis"
	c.Args = cobra.ArbitraryArgs
	search := c.RunE
	c.RunE = func(c *cobra.Command, args []string) error {
		if len(args) > 0 {
			return search(c, args)
		}
		if flag := searchOnlyFlag(c); flag != "" {
			return fmt.Errorf("--%s needs a question (to list without one, use ecc list)", flag)
		}
		now, _ := c.Flags().GetString("now")
		options := eccsql.Options{"detail": "full", "now": now, "root": a.checkout(), "reader": reader()}
		return show(a, func(result struct{ Brief string }) {
			if result.Brief == "" {
				warn("nothing is remembered yet (work with an assistant, or run ecc import transcript or ecc remember)")
				return
			}
			say("%s", result.Brief)
		}, "SELECT json_object('brief', ecc_brief(?))", options.String())
	}
	return c
}

// searchOnlyFlag returns the name of a flag that was given and means nothing for the brief, or "".
func searchOnlyFlag(c *cobra.Command) (name string) {
	c.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains([]string{"json", "now", "project-dir"}, f.Name) {
			name = f.Name
		}
	})
	return name
}

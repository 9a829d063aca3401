package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func searchCommand(a *app) *cobra.Command {
	var filters func() eccsql.Options
	var allProjects bool
	c := &cobra.Command{
		Use:   "search QUESTION…",
		Short: "Search notes and events",
		Long: "Search notes and events in your own words. The first line is the verdict: strong (act on it),\n" +
			"weak (the nearest candidates; verify them) or none. The question - reads standard input.",
		Example: `  ecc search "refresh token" --type decision --after "last month"`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			query, err := argumentOrInput(strings.Join(args, " "))
			if err != nil {
				return err
			}
			options := filters()
			options["mode"], _ = c.Flags().GetString("mode")
			if allProjects {
				options["path"], _ = c.Flags().GetString("path")
				return a.searchAll(query, options)
			}
			return show(a, func(result searchResult) {
				printSearch(result)
				if result.Verdict != "none" || options["mode"] == "lexical" {
					return
				}
				if n := a.unembedded(); n > 0 {
					warn("only the words of %s were searched (run ecc index to search by meaning too)", count(n, "new record"))
				}
			}, "SELECT ecc_recall(?, ?)", query, options.String())
		},
	}
	filters = a.filterFlags(c, "return up to this many, however weak (default: up to 10, without the weak tail)")
	c.Flags().String("mode", "", "auto, lexical, static or semantic")
	c.Flags().BoolVar(&allProjects, "all-projects", false, "search every project that you have set up")
	return a.withJSON(c)
}

type searchResult struct {
	Verdict, Reason string
	Hits            []struct {
		ID, Type, Text, Status, Assistant, Via string
		Project                                string
		Time                                   time.Time
		Stale                                  []struct{ Path string }
		Neighbours                             []struct{ Edge, Direction, ID, Summary string }
	}
}

func printSearch(result searchResult) {
	if result.Reason != "" {
		warn("%s", result.Reason)
	}
	say("%s", map[string]string{
		"strong": "strong match",
		"weak":   "weak: these are only the nearest records",
		"none":   "none: nothing matches (try other words)",
	}[result.Verdict])
	for _, hit := range result.Hits {
		labels := []string{hit.ID, hit.Type, hit.Status, hit.Assistant, minute(hit.Time), hit.Project}
		say("\n%s", strings.Join(slices.DeleteFunc(labels, func(label string) bool { return label == "" }), "  "))
		say("    %s", strings.ReplaceAll(hit.Text, "\n", "\n    "))
		if hit.Via != "" {
			say("  in place of %s, which matched but is superseded", hit.Via)
		}
		for _, stale := range hit.Stale {
			say("  ! stale: %s has changed or gone", stale.Path)
		}
		for _, n := range hit.Neighbours {
			arrow := map[string]string{"out": "→", "in": "←"}[n.Direction]
			say("  %s %s %s: %s", arrow, n.Edge, n.ID, n.Summary)
		}
	}
}

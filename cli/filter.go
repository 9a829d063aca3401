package cli

import (
	"strings"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

// textFilters are the options of ecc_recall and ecc_list that take one text.
var textFilters = []struct{ option, usage string }{
	{"scope", "all, notes or events"},
	{"session", "only from this session"},
	{"assistant", "only from this assistant"},
	{"branch", "only from this Git branch"},
	{"after", `only from this time on: a date, an instant, or words such as "last week"`},
	{"before", "only before this time"},
	{"during_version", "only from when the project had this version"},
	{"order", "relevance, recent or chronological"},
	{"detail", "compact, snippet or full"},
	{"now", "the instant that relative times count from, in RFC 3339"},
}

// filterFlags gives c the flags that searching and listing share, and returns
// the function that reads them as options.
func (a *app) filterFlags(c *cobra.Command, kUsage string) func() eccsql.Options {
	k := c.Flags().IntP("k", "k", 0, kUsage)
	path := c.Flags().String("path", "", "only about this file or folder")
	options := eccsql.Options{
		"type":   c.Flags().StringSlice("type", nil, "only these types of note or kinds of event"),
		"tag":    c.Flags().StringSlice("tag", nil, "only notes with one of these tags"),
		"status": c.Flags().StringSlice("status", nil, "only notes with one of these statuses (default proposed, approved)"),
	}
	for _, flag := range textFilters {
		options[flag.option] = c.Flags().String(strings.ReplaceAll(flag.option, "_", "-"), "", flag.usage)
	}
	return func() eccsql.Options {
		if c.Flags().Changed("k") {
			options["k"] = k
		}
		options["path"] = a.projectPath(*path)
		options["root"], options["reader"] = a.checkout(), reader()
		return options
	}
}

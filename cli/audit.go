package cli

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"
)

type auditEntry struct {
	Note, Action, Assistant, Person string
	Time                            time.Time
	Before                          *note
	After                           note
}

func auditCommand(a *app) *cobra.Command {
	var k, offset int
	c := &cobra.Command{
		Use:   "audit [ID]",
		Short: "Show who changed which note and when, newest first",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			options := a.reading()
			if options["k"], options["offset"] = k, offset; len(args) == 1 {
				options["id"] = args[0]
			}
			return show(a, func(entries []auditEntry) {
				for _, e := range entries {
					say("%s  %-9s  %s  %s  %s", minute(e.Time), e.Action, e.Note, cmp.Or(e.Person, e.Assistant, "-"), e.After.Summary)
					if e.Before != nil {
						printDifference(*e.Before, e.After)
					}
				}
				if len(entries) == k {
					warn("there may be more (add --offset %d)", offset+k)
				}
			}, "SELECT ecc_audit(?)", options.String())
		},
	}
	c.Flags().IntVarP(&k, "k", "k", 50, "how many to a page")
	c.Flags().IntVar(&offset, "offset", 0, "how many to skip")
	return a.withJSON(c)
}

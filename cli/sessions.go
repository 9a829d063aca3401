package cli

import (
	"time"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func sessionsCommand(a *app) *cobra.Command {
	var filters func() eccsql.Options
	var offset int
	c := &cobra.Command{
		Use:     "sessions",
		Short:   "List sessions with what each was about, latest first",
		Example: "  ecc sessions --after \"last week\"\n  ecc sessions --path src/cart.go",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			options := filters()
			options["scope"] = "sessions"
			options["offset"] = offset
			return show(a, printSessions, "SELECT ecc_list(?)", options.String())
		},
	}
	filters = a.filterFlags(c, "how many to a page (default 50)")
	c.Flags().IntVar(&offset, "offset", 0, "how many to skip")
	for _, forRecords := range []string{"scope", "type", "tag", "status", "detail"} {
		c.Flag(forRecords).Hidden = true
	}
	return a.withJSON(c)
}

type sessionPage struct {
	Items []struct {
		ID, Text, Latest, Assistant, Branch string
		Started, Time                       time.Time
	}
	NextOffset int `json:"next_offset"`
}

func printSessions(p sessionPage) {
	for _, s := range p.Items {
		say("%s", joined("  ", period(s.Started, s.Time), s.Assistant, s.Branch, s.ID))
		say("    %s", s.Text)
		if s.Latest != "" {
			say("    latest: %s", s.Latest)
		}
	}
	warnOfPage(len(p.Items), p.NextOffset)
}

// period gives the day once if it is the same at both ends.
func period(from, to time.Time) string {
	if from.Local().Format(time.DateOnly) == to.Local().Format(time.DateOnly) {
		return minute(from) + " to " + to.Local().Format("15:04")
	}
	return minute(from) + " to " + minute(to)
}

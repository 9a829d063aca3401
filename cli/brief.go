package cli

import (
	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func briefCommand(a *app) *cobra.Command {
	var session, detail, now, branch, prompt, from string
	var budget int
	c := &cobra.Command{
		Use:     "brief",
		Short:   "Print what a new session is told",
		Example: "  ecc brief --detail full",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			options := eccsql.Options{
				"session": session, "detail": detail, "now": now, "branch": branch, "prompt": prompt, "from": from,
				"root": a.checkout(), "reader": reader(),
			}
			if c.Flags().Changed("budget") {
				options["budget"] = budget
			}
			return show(a, func(result struct{ Brief string }) {
				switch {
				case result.Brief != "":
					say("%s", result.Brief)
				case prompt != "":
					warn("nothing to tell: the prompt takes up no earlier work that this session has yet to be told")
				case options["budget"] != nil:
					warn("nothing to tell in %d characters", budget)
				default:
					warn("nothing to tell yet: no session has worked here, and there are no notes")
				}
			}, "SELECT json_object('brief', ecc_brief(?))", options.String())
		},
	}
	c.Flags().StringVar(&session, "session", "", "the session to brief (default a new one)")
	c.Flags().StringVar(&from, "from", "", "the session whose work to tell, however old (default the latest)")
	c.Flags().StringVar(&detail, "detail", "auto", "auto, headline, full or subagent")
	c.Flags().StringVar(&now, "now", "", "the time to count ages from, in RFC 3339")
	c.Flags().StringVar(&branch, "branch", "", "whose work to tell (default the branch checked out)")
	c.Flags().StringVar(&prompt, "prompt", "", "tell only the earlier work that this prompt of the session takes up")
	c.Flags().IntVar(&budget, "budget", 0, "the most characters (default from the settings)")
	return a.withJSON(c)
}

package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

type distilled struct {
	Passages []struct {
		Event, Sign, By, Text, To string
		Sessions                  int
	}
	Done         bool
	SessionsLeft int `json:"sessions_left"`
	Proposed     []struct{ ID string }
}

func distillCommand(a *app) *cobra.Command {
	var tier string
	var k int
	var restart bool
	c := &cobra.Command{
		Use:     "distill",
		Short:   "Show the next passages that may hold something lasting, or have a model propose notes from them",
		Example: "  ecc distill --tier tier4",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			options := eccsql.Options{"tier": tier, "k": k, "restart": restart, "root": a.checkout()}
			return show(a, func(d distilled) { d.print(tier) }, "SELECT ecc_distill(?)", options.String())
		},
	}
	c.Flags().StringVar(&tier, "tier", "", "the language model that reads them: tier3, tier3b, tier3c or tier4")
	c.Flags().IntVarP(&k, "k", "k", 25, "how many passages at most")
	c.Flags().BoolVar(&restart, "restart", false, "begin again at the oldest session")
	return a.withJSON(c)
}

func (d distilled) print(tier string) {
	for _, p := range d.Passages {
		sign := p.Sign
		if p.Sessions > 0 {
			sign = fmt.Sprintf("%s in %d sessions", sign, p.Sessions)
		}
		if p.To != "" {
			p.Text += " (in answer to: " + p.To + ")"
		}
		say("%s  %s, %s: %s", p.Event, sign, p.By, p.Text)
	}
	if tier != "" {
		say("Notes proposed by %s: %d. To see them: ecc review", tier, len(d.Proposed))
	}
	if d.Done {
		say("That is all, until there are new sessions.")
	} else {
		say("Run it again for the next passages. Sessions left: %d", d.SessionsLeft)
	}
}

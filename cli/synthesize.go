package cli

import (
	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

type handoff struct {
	Session, Task, Status, Tier, Fallback string
	NextSteps                             []string `json:"next_steps"`
	OpenQuestions                         []string `json:"open_questions"`
	Files                                 []string
	Decisions, Errors                     []struct{ Text, Status string }
}

func synthesizeCommand(a *app) *cobra.Command {
	var tier string
	c := &cobra.Command{
		Use:     "synthesize [SESSION]",
		Short:   "Build and store a session's handoff, by default the latest",
		Example: "  ecc synthesize --tier tier3",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			var session any
			if len(args) == 1 {
				session = args[0]
			}
			return show(a, printHandoff, "SELECT ecc_synthesize(?, ?)", session, eccsql.Options{"tier": tier, "root": a.checkout()}.String())
		},
	}
	c.Flags().StringVar(&tier, "tier", "", "auto, tier1, tier2, tier3, tier3b, tier3c or tier4 (default compression.tier)")
	return a.withJSON(c)
}

func printHandoff(h handoff) {
	if h.Fallback != "" {
		warn("%s answered, because %s", h.Tier, h.Fallback)
	}
	rows := [][]string{{"session", h.Session}, {"task", h.Task}, {"status", h.Status}}
	for _, d := range h.Decisions {
		rows = append(rows, []string{"decision", "[" + d.Status + "] " + d.Text})
	}
	for _, e := range h.Errors {
		rows = append(rows, []string{"error", "[" + e.Status + "] " + e.Text})
	}
	for _, step := range h.NextSteps {
		rows = append(rows, []string{"next", step})
	}
	for _, question := range h.OpenQuestions {
		rows = append(rows, []string{"question", question})
	}
	for _, file := range h.Files {
		rows = append(rows, []string{"file", file})
	}
	printTable(append(rows, []string{"tier", h.Tier}))
}

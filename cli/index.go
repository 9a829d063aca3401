package cli

import (
	"strconv"

	"github.com/spf13/cobra"
)

func indexCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "index",
		Short: "Embed the records that have no vector yet",
		Long: "Embed the records that have no vector yet. The hooks do this after each turn, so it is needed only\n" +
			"after an import or a change of model. It can be stopped at any time, and goes on from there.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return show(a, func(report struct {
				Embedded     int
				Tier, Reason string
			}) {
				if report.Reason != "" {
					warn("%s", report.Reason)
				}
				say("records embedded: %d; recall is %s", report.Embedded, report.Tier)
			}, "SELECT ecc_index()")
		},
	})
}

// unembedded returns how many records wait for an installed model. It sets no project up.
func (a *app) unembedded() int {
	if p, _, err := a.project(); err != nil || !p.IsSetUp() {
		return 0
	}
	pending, _ := a.text("SELECT ecc_status() ->> '$.recall.pending'") // Only advice rests on it.
	n, _ := strconv.Atoi(pending)
	return n
}

// embedWaiting lets recall use a new model at once. The hooks finish what it leaves.
func (a *app) embedWaiting() {
	if n := a.unembedded(); n > 0 {
		say("Embedding this project's %s. If you stop it, the hooks go on from there.", count(n, "record"))
		if _, err := a.text("SELECT ecc_index()"); err != nil {
			warn("%v (run ecc index to go on)", err)
		}
	}
}

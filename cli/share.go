package cli

import (
	"encoding/json"

	"github.com/spf13/cobra"
)

func shareCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:   "share ID…",
		Short: "Write proposals as files, for a pull request",
		Long: "Write proposed notes as files under .engram-cc/memory/, marked proposed, so that they can be committed and\n" +
			"reviewed. They stay proposals, in every clone, until a person approves them.",
		Args: cobra.MinimumNArgs(1),
	}
	options := a.changeFlags(c)
	c.RunE = func(_ *cobra.Command, ids []string) error {
		list, _ := json.Marshal(ids) // Text always encodes.
		return show(a, printOutcomes, "SELECT ecc_share(?, ?)", string(list), options().String())
	}
	return c
}

package cli

import (
	"github.com/spf13/cobra"

	"ecc/cli/importer"
)

func importGitCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "git [REVISION…]",
		Short:   "Import commit messages, so that search finds them",
		Long:    "Import the messages of the commits that lead to HEAD, or to the revisions given.\nRun it again to add the new ones.",
		Example: "  ecc import git\n  ecc import git v2.0..main",
		RunE: func(_ *cobra.Command, revisions []string) error {
			return a.importOne(func(im *importer.Importer) (importer.Result, error) { return im.Git(revisions) })
		},
	})
}

package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ecc/internal/projects"
)

// aboutNotes are the commands that serve the personal notes where there is no project.
var aboutNotes = strings.Fields(`approve audit brief export forget get graph judge link list recall recent reject
	retire review search sync timeline ui unlink update verify`)

// fallBackOnPersonal points a command at the personal notes if ecc is not set up where it runs.
func (a *app) fallBackOnPersonal(c *cobra.Command, _ []string) (err error) {
	isSet := func(flag string) bool {
		value, _ := c.Flags().GetBool(flag) // A command that lacks the flag has not set it.
		return value
	}
	namesPersonal := isSet("personal")
	readsNotes := slices.Contains(aboutNotes, c.Name()) && c.Parent() == c.Root()
	needsNoProject := isSet("check") || isSet("all-projects")
	needsProject := c.Name() == "export" && !namesPersonal
	if !namesPersonal && !readsNotes || needsNoProject || needsProject {
		return nil
	}
	if p, _, err := a.project(); err != nil || p.HasFolder() || p.HasDatabase() {
		return err
	}
	if !namesPersonal {
		if !projects.HasPersonalNotes() {
			return nil
		}
		warn("ecc is not set up here, so there are only your personal notes")
	}
	a.dir, err = projects.Personal()
	return err
}

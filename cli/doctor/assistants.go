package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"ecc/hooks"
	"ecc/hooks/wiring"
)

// checkAssistants checks each assistant where the hooks that act for it are: the person's own config comes before the project's.
func checkAssistants(ctx context.Context, site wiring.Site) []Check {
	user, err := wiring.ForUser()
	home, _ := os.UserHomeDir()
	var checks []Check
	for _, a := range hooks.Assistants {
		switch {
		case err == nil && user.Has(a):
			checks = append(checks, checkWiring(ctx, user, a)...)
		case site.Has(a):
			checks = append(checks, checkWiring(ctx, site, a)...)
		case wiring.HasPlugin(a):
			checks = append(checks, passed(a.Name+" config", "its plugin"), checkHook(ctx, wiring.Site{Level: hooks.Plugin, Windows: site.Windows}, a))
		case err == nil && user.Expects(a) && !site.Expects(a):
			checks = append(checks, checkWiring(ctx, user, a)...)
		case site.Expects(a):
			checks = append(checks, checkWiring(ctx, site, a)...)
		case wiring.IsInstalled(a, home):
			checks = append(checks, warned(a.Name+" config", a.Title+" is installed, and is not connected in "+site.Root,
				"ecc setup --assistant "+a.Name+"; with --user, for every project and worktree"))
		}
	}
	if len(checks) == 0 {
		return []Check{warned("assistants", "none is connected in "+site.Root, "ecc setup, with --assistant NAME if it finds none")}
	}
	return checks
}

func checkWiring(ctx context.Context, site wiring.Site, a hooks.Assistant) []Check {
	name, fix := a.Name+" config", site.Command()+" --assistant "+a.Name
	plan := site.Install([]hooks.Assistant{a})
	var stale []string
	for _, change := range plan.Changes() {
		stale = append(stale, change.Path)
	}
	switch {
	case len(plan.Problems) > 0:
		problem := plan.Problems[0]
		return []Check{failed(name, fmt.Errorf("%s: %w", problem.Path, problem.Err), "mend that file, then run "+fix)}
	case len(stale) > 0:
		return []Check{failed(name, errors.New("ecc's entries are missing or out of date in "+strings.Join(stale, ", ")), fix)}
	}
	return []Check{passed(name, site.HookFile(a)), checkHook(ctx, site, a)}
}

package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"ecc/cli/remote"
)

func pushCommand(a *app) *cobra.Command {
	var everywhere bool
	c := &cobra.Command{
		Use:   "push",
		Short: "Send this project's new history to your remote, encrypted",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			r, err := a.remote()
			if err != nil {
				return err
			}
			defer r.Close()
			pushed, err := r.Push(a.ctx, everywhere)
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(pushed)
			}
			sayPushed(r.URL(), pushed)
			return nil
		},
	}
	c.Flags().BoolVar(&everywhere, "erase-everywhere", false, "also take what you erased out of the other machines' branches")
	return a.withJSON(c)
}

func sayPushed(url string, pushed remote.Pushed) {
	sent := count(pushed.Events, "event") + " and " + count(pushed.Proposals, "proposal") + " sent"
	if pushed.Erasures {
		sent += ", and the record of what you erased"
	}
	say("%s: %s", url, sent)
	if len(pushed.Rewritten) > 0 {
		say("Took what was erased out of the branch of %s.", strings.Join(pushed.Rewritten, " and of "))
	}
	if warning := pushed.Warning(); warning != "" {
		warn("%s", warning)
	}
}

// remote opens the project's branches on the person's remote. Close it.
func (a *app) remote() (*remote.Remote, error) {
	db, err := a.db()
	if err != nil {
		return nil, err
	}
	p, _, err := a.project()
	if err != nil {
		return nil, err
	}
	return remote.Open(a.ctx, p, db)
}

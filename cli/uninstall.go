package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"ecc/hooks"
	"ecc/hooks/wiring"
	"ecc/internal/shell"
)

type uninstallFlags struct {
	assistants         []string
	purge, yes, dryRun bool
	user               bool
}

func uninstallCommand(a *app) *cobra.Command {
	var flags uninstallFlags
	c := &cobra.Command{
		Use:   "uninstall",
		Short: "Take ecc out of the assistants' config, keeping the memory",
		Long: "Take out of the assistants' project config exactly what setup added. The memory stays, unless\n" +
			"--purge deletes it: the database, the approved notes and the project's id and settings.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.uninstall(flags) },
	}
	assistantFlag(c, &flags.assistants, "disconnect only this assistant")
	c.Flags().BoolVar(&flags.user, "user", false, "take out what ecc setup --user added, and leave the projects alone")
	c.Flags().BoolVar(&flags.purge, "purge", false, "also delete the project's memory, for good")
	c.Flags().BoolVar(&flags.yes, "yes", false, "purge without asking, even other worktrees' memory and uncommitted notes")
	c.Flags().BoolVar(&flags.dryRun, "dry-run", false, "show the changes as a diff, and make none")
	c.MarkFlagsMutuallyExclusive("user", "purge")
	return c
}

func (a *app) uninstall(flags uninstallFlags) error {
	p, checkout, err := a.project()
	if err != nil {
		return err
	}
	assistants, err := assistantsNamed(flags.assistants)
	switch {
	case err != nil:
		return err
	case len(assistants) == 0:
		assistants = hooks.Assistants
	case flags.purge:
		return errors.New("--purge deletes the memory that all assistants share (leave out --assistant, or --purge)")
	}
	if flags.user {
		return uninstallUser(assistants, flags.dryRun)
	}
	var doomed purge
	if flags.purge {
		if doomed, err = planPurge(p); err != nil {
			return err
		}
	}
	if flags.dryRun {
		for _, path := range doomed.paths() {
			say("Would delete %s.", path)
		}
		return previewPlan(wiring.Here(checkout.Dir).Uninstall(assistants), "ecc uninstall")
	}
	if err := shell.RequirePerson("delete the memory", "ecc uninstall --purge"); flags.purge && err != nil {
		return err
	}
	if flags.purge && !flags.yes {
		if err := a.confirmPurge(doomed, checkout); err != nil {
			return err
		}
	}

	plan := wiring.Here(checkout.Dir).Uninstall(assistants)
	if err := applyPlan(plan); err != nil {
		return err
	}
	if flags.purge {
		err = doomed.run()
	} else if p.HasFolder() && len(flags.assistants) == 0 {
		say("The memory stays (ecc uninstall --purge deletes it).")
	}
	for _, assistant := range assistants {
		if level, isShared := wiring.SharedLevel(assistant); isShared && !flags.purge {
			remedy := map[hooks.Level]string{hooks.User: "ecc uninstall --user", hooks.Plugin: "removing its plugin"}[level]
			warn("%s is still connected for all your projects (%s ends that)", assistant.Title, remedy)
		}
	}
	return errors.Join(err, planProblems(plan, "ecc uninstall"))
}

func uninstallUser(assistants []hooks.Assistant, dryRun bool) error {
	const retry = "ecc uninstall --user"
	site, err := wiring.ForUser()
	if err != nil {
		return err
	}
	plan := site.Uninstall(assistants)
	if dryRun {
		return previewPlan(plan, retry)
	}
	if err := applyPlan(plan); err != nil {
		return err
	}
	return planProblems(plan, retry)
}

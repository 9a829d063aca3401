package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"ecc/hooks"
	"ecc/hooks/wiring"
)

// setupUser wires the assistants in the person's own config. It touches no project.
func (a *app) setupUser(flags setupFlags) error {
	if flags.tier != "" || flags.modelsDir != "" {
		return errors.New("--user only connects assistants (give --tier and --models-dir to ecc setup in a project)")
	}
	site, err := wiring.ForUser()
	if err != nil {
		return err
	}
	assistants, err := chooseAssistants(site, flags.assistants)
	if err != nil {
		return err
	}
	if err := placePrograms(site, flags.dryRun); err != nil {
		return err
	}
	site.StatusLine = flags.statusLine && !site.HasStatusLine()
	plan := site.Install(assistants)
	if flags.dryRun {
		return previewPlan(plan, "ecc setup --user")
	}
	if err := applyPlan(plan); err != nil {
		return err
	}
	if err := a.offerStatusLine(site, assistants); err != nil {
		return err
	}
	sayTrust(site, assistants)
	say("\nThese hooks do nothing until a project has a memory. To give it one, for all its worktrees: ecc setup")
	return planProblems(plan, "ecc setup --user")
}

// chooseAssistants returns those that are named, or else those that are installed and not yet connected for all projects.
func chooseAssistants(site wiring.Site, names []string) ([]hooks.Assistant, error) {
	if len(names) > 0 {
		return assistantsNamed(names)
	}
	home, _ := os.UserHomeDir()
	installed := site.Installed(home)
	if len(installed) == 0 {
		warn("no assistant was found (name yours with --assistant: %s)", strings.Join(hooks.Names(), ", "))
	}
	return slices.DeleteFunc(installed, func(assistant hooks.Assistant) bool {
		level, isShared := wiring.SharedLevel(assistant)
		if !isShared || level == site.Level || site.Has(assistant) {
			return false
		}
		say("%s is connected for all your projects.", assistant.Title)
		return true
	}), nil
}

// offerStatusLine offers Claude Code's status line where none is set.
func (a *app) offerStatusLine(site wiring.Site, assistants []hooks.Assistant) error {
	i := slices.IndexFunc(assistants, func(assistant hooks.Assistant) bool { return assistant.Name == "claude-code" })
	if i < 0 || site.HasStatusLine() {
		return nil
	}
	const what = "see what awaits review in Claude Code's status line"
	if !onTerminal() || !a.agree("Do you want to "+what+"?", false) {
		say("To %s: %s --status-line", what, site.Command())
		return nil
	}
	site.StatusLine = true
	return applyPlan(site.Install(assistants[i : i+1]))
}

func sayTrust(site wiring.Site, assistants []hooks.Assistant) {
	if len(assistants) > 0 {
		say("\nWhat is left to you, once:")
	}
	for _, assistant := range assistants {
		say("  %s: %s.", assistant.Title, site.Trust(assistant))
	}
}

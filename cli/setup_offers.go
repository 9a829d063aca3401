package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ecc/cli/importer"
	"ecc/core/model/catalog"
	"ecc/hooks/transcript"
	"ecc/internal/config"
	"ecc/internal/git"
	"ecc/internal/project"
)

// offer runs another ecc command if the person agrees, and off a terminal only
// names it. Setup goes on if that command fails.
func (a *app) offer(what string, byDefault bool, arguments ...string) {
	if a.ctx.Err() != nil {
		return
	}
	if !onTerminal() || !a.agree("Do you want to "+what+"?", byDefault) {
		say("To %s: ecc %s", what, strings.Join(arguments, " "))
		return
	}
	root := &cobra.Command{Use: "ecc", SilenceUsage: true, SilenceErrors: true}
	root.AddCommand(modelsCommand(a), importCommand(a))
	root.SetArgs(arguments)
	if err := root.ExecuteContext(a.ctx); err != nil {
		warn("%v\nSetup goes on without it. To try again: ecc %s", err, strings.Join(arguments, " "))
	}
}

func (a *app) offerModels(p *project.Project, tierGiven bool) {
	settings := config.Load(p)
	missing := func(m catalog.Model) bool { return errors.Is(m.Check(settings.ModelsDir), catalog.ErrMissing) }
	if settings.Embed && (missing(catalog.MiniLM) || missing(catalog.Static)) {
		a.offer(fmt.Sprintf("download the models for search by meaning (%d MB)", catalog.MiniLM.Megabytes), true, "models", "pull")
	}

	model, err := catalog.Find(settings.Tier)
	found := err == nil
	if settings.Tier == "auto" {
		for _, m := range catalog.Language {
			if !missing(m) {
				return
			}
		}
		machine := catalog.Detect()
		if model, found = machine.Recommend(); found {
			say("This machine (%s) suits %s, where a local model improves the handoff's wording.", machine, model.Tier)
		} else {
			say("This machine (%s) suits tier1 and tier2, which need no language model.", machine)
		}
	}
	if found && settings.GGUF == "" && missing(model) {
		what := fmt.Sprintf("download %s (%d MB; licence: %s)", model.Title, model.Megabytes, model.Licence)
		a.offer(what, tierGiven && settings.Tier != "auto", "models", "pull", model.Name)
	}
}

// offerHistory offers what came before ecc, until the memory holds something.
func (a *app) offerHistory(p *project.Project, home string) {
	if used, err := a.text("SELECT EXISTS (SELECT 1 FROM ecc_events WHERE kind <> 'commit')"); err != nil || used == "1" {
		return
	}
	if sessions := transcript.Discover(home, os.Getenv, []string{p.Root}, nil); len(sessions) > 0 {
		a.offer("import this project's past sessions", true, "import", "transcript")
	}
	if slices.ContainsFunc(a.instructionFiles(), importer.HasInstructions) {
		a.offer("propose notes from your instruction files and the assistants' own memory", false, "import", "memory")
	}
	for _, database := range engramCCDatabases(p) {
		a.offer("import what engram-cc recorded", true, "import", "engram-cc", database)
	}
}

// offerCommits offers Git's history, until some of it has been imported.
func (a *app) offerCommits(p *project.Project) {
	imported, err := a.text("SELECT EXISTS (SELECT 1 FROM ecc_events WHERE kind = 'commit')")
	if err == nil && imported == "0" && git.HasCommits(p.Root) {
		a.offer("import this project's commit messages", true, "import", "git")
	}
}

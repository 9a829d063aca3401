package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ecc/cli/doctor"
	"ecc/hooks"
	"ecc/hooks/wiring"
	"ecc/internal/project"
	"ecc/internal/projects"
	"ecc/internal/text"
	eccsql "ecc/sql"
)

type setupFlags struct {
	assistants      []string
	dryRun, user    bool
	statusLine      bool
	tier, modelsDir string
}

func setupCommand(a *app) *cobra.Command {
	var flags setupFlags
	c := &cobra.Command{
		Use:   "setup",
		Short: "Give this project a memory, and connect its assistants",
		Long: "Give this project a memory, and add ecc's hooks and MCP server to the project config of each\n" +
			"assistant that is installed. Everything else in those files is kept, and no trust is granted.\n" +
			"Running it again is safe. On a terminal it offers the models and an import of past sessions.\n\n" +
			"With --user it connects the assistants in your own config instead, once for every project and worktree.",
		Example:    "  ecc setup\n  ecc setup --user\n  ecc setup --assistant claude-code --assistant codex --dry-run",
		Args:       cobra.NoArgs,
		SuggestFor: []string{"init", "install"},
		RunE: func(*cobra.Command, []string) error {
			if flags.user {
				return a.setupUser(flags)
			}
			return a.setup(flags)
		},
	}
	assistantFlag(c, &flags.assistants, "connect only this assistant")
	c.Flags().BoolVar(&flags.dryRun, "dry-run", false, "show the changes as a diff, and make none")
	c.Flags().BoolVar(&flags.user, "user", false, "connect the assistants in your own config, for every project that is set up")
	c.Flags().BoolVar(&flags.statusLine, "status-line", false, "give Claude Code ecc's status line, if it has none")
	c.Flags().StringVar(&flags.tier, "tier", "", "how this project's handoffs are written: auto, tier1, tier2, tier3, tier3b or tier3c")
	c.Flags().StringVar(&flags.modelsDir, "models-dir", "", "where models are kept, for all projects (saved in your own ecc/config.yaml)")
	return c
}

func assistantFlag(c *cobra.Command, names *[]string, usage string) {
	c.Flags().StringSliceVar(names, "assistant", nil, usage+" (repeatable): "+strings.Join(hooks.Names(), ", "))
	_ = c.RegisterFlagCompletionFunc("assistant", cobra.FixedCompletions(hooks.Names(), cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
}

// assistantsNamed returns the named assistants, once each, in the table's order.
func assistantsNamed(names []string) ([]hooks.Assistant, error) {
	var wanted []string
	for _, name := range names {
		name = strings.ToLower(strings.TrimSpace(name))
		if _, ok := hooks.Find(name); !ok {
			return nil, fmt.Errorf("--assistant: %w", text.Unknown("assistant", name, hooks.Names()))
		}
		wanted = append(wanted, name)
	}
	return slices.DeleteFunc(slices.Clone(hooks.Assistants), func(a hooks.Assistant) bool { return !slices.Contains(wanted, a.Name) }), nil
}

func (a *app) setup(flags setupFlags) error {
	p, checkout, err := a.project()
	if err != nil {
		return err
	}
	home, _ := os.UserHomeDir()
	if resolved, _ := filepath.EvalSymlinks(home); checkout.Dir == resolved {
		return errors.New("this is your home folder, where an assistant's config applies to every project (run ecc setup in a project's folder, or ecc setup --user)")
	}
	answers, err := settingsFrom(p, flags)
	if err != nil {
		return err
	}
	site := wiring.Here(checkout.Dir)
	assistants, err := chooseAssistants(site, flags.assistants)
	if err != nil {
		return err
	}
	if err := placePrograms(site, flags.dryRun); err != nil {
		return err
	}
	site.StatusLine = flags.statusLine && !site.HasStatusLine()
	if flags.dryRun {
		return previewSetup(p, site.Install(assistants), answers)
	}

	if err := a.createMemory(p, checkout); err != nil {
		return err
	}
	for _, answer := range answers {
		if err := answer.save(); err != nil {
			return err
		}
	}
	plan := site.Install(assistants)
	if err := applyPlan(plan); err != nil {
		return err
	}
	a.offerModels(p, flags.tier != "")
	a.offerHistory(p, home)
	a.offerCommits(p)
	if err := a.offerStatusLine(site, assistants); err != nil {
		return err
	}
	sayTrust(site, assistants)
	say("\nWhatever git status now lists can be committed: the database stays private. To check it all: ecc doctor")
	return planProblems(plan, "ecc setup")
}

// createMemory makes the project's folder, id and database, and reads the notes that Git brought.
func (a *app) createMemory(p *project.Project, checkout project.Checkout) (err error) {
	if err := backUpEngramCC(p); err != nil {
		return err
	}
	if a.opened, err = eccsql.Create(p); err != nil {
		return err
	}
	projects.Enrol(p)
	// A linked worktree gets snippets of its own, which Git must not see either.
	const ignoreFile = project.Folder + "/.gitignore"
	if _, err := checkout.ReadText(ignoreFile); errors.Is(err, os.ErrNotExist) {
		if err := checkout.Replace(ignoreFile, []byte(project.GitIgnore), 0o644); err != nil {
			return err
		}
	}
	if _, err := a.text("SELECT ecc_sync(?)", eccsql.Options{"root": checkout.Dir}.String()); err != nil {
		warn("the approved notes were not read: %v (see ecc doctor)", err)
	}
	for _, fault := range doctor.CheckGit(p) {
		warn("%s (%s)", fault.Detail, fault.Fix)
	}
	say("The project's memory is in %s.", memoryFolders(p))
	return nil
}

func memoryFolders(p *project.Project) string {
	if p.GitFolder() == "" {
		return p.Path(project.Folder)
	}
	return p.Path(project.Folder) + ", and its private part in " + p.Private().Path("")
}

func previewSetup(p *project.Project, plan *wiring.Plan, answers []answer) error {
	if !p.IsSetUp() {
		say("Would create the project's memory in %s.", memoryFolders(p))
	}
	for _, answer := range answers {
		say("Would set %s to %s in %s.", answer.key, answer.value, answer.path())
	}
	return previewPlan(plan, "ecc setup")
}

package cli

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"ecc/hooks"
	"ecc/hooks/wiring"
	"ecc/internal/project"
)

func uninstallCommand(a *app) *cobra.Command {
	var names []string
	var purge, dryRun bool
	c := &cobra.Command{
		Use:   "uninstall",
		Short: "Take ecc out of the assistants' config, keeping the memory",
		Long: "Take out of the assistants' project config exactly what setup added. The memory stays, unless\n" +
			"--purge deletes it: the database, the approved notes and the project's id and settings.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.uninstall(names, purge, dryRun) },
	}
	assistantFlag(c, &names, "disconnect only this assistant")
	c.Flags().BoolVar(&purge, "purge", false, "also delete the project's memory, for good")
	c.Flags().BoolVar(&dryRun, "dry-run", false, "show the changes as a diff, and make none")
	return c
}

func (a *app) uninstall(names []string, purge, dryRun bool) error {
	p, checkout, err := a.project()
	if err != nil {
		return err
	}
	assistants, err := assistantsNamed(names)
	switch {
	case err != nil:
		return err
	case len(assistants) == 0:
		assistants = hooks.Assistants
	case purge:
		return errors.New("--purge deletes the memory that all assistants share (leave out --assistant, or --purge)")
	}
	var doomed []string
	if purge {
		if doomed, err = memoryFiles(p); err != nil {
			return err
		}
	}
	if dryRun {
		for _, name := range doomed {
			say("Would delete %s.", p.Path(name))
		}
		return previewPlan(wiring.Here(checkout.Dir).Uninstall(assistants), "ecc uninstall")
	}
	if len(doomed) > 0 && onTerminal() && !a.agree("Delete the memory in "+p.Path(project.Folder)+" for good, approved notes too?", false) {
		return errors.New("nothing was changed")
	}

	plan := wiring.Here(checkout.Dir).Uninstall(assistants)
	if err := applyPlan(plan); err != nil {
		return err
	}
	if purge {
		err = purgeMemory(p, doomed)
	} else if p.HasFolder() && len(names) == 0 {
		say("The memory stays in %s (ecc uninstall --purge deletes it).", p.Path(project.Folder))
	}
	return errors.Join(err, planProblems(plan, "ecc uninstall"))
}

// memoryFiles lists what ecc wrote, by name: the folder may be engram-cc's too.
func memoryFiles(p *project.Project) ([]string, error) {
	if err := p.RefuseLinks(); err != nil {
		return nil, err
	}
	patterns := []string{
		project.DatabaseFile + "*", project.MemoryFolder, project.SpoolFolder, project.FailuresFile, project.ConfigFile,
		project.Folder + "/brief-owed", project.Folder + "/bookmarks", project.Folder + "/jobs",
	}
	if _, err := os.Stat(p.Path(project.DatabaseFile)); err == nil { // Until then, files of these names are engram-cc's.
		for _, name := range slices.Concat(engramCCShared, []string{"*.lock", "*.tmp"}) {
			patterns = append(patterns, path.Join(project.Folder, name))
		}
	}
	if len(engramCCDatabases(p)) == 0 { // They are found by the id, and hidden by the .gitignore.
		patterns = append(patterns, project.IDFile, project.Folder+"/.gitignore")
	}
	var names []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(os.DirFS(p.Root), pattern) // The patterns are valid.
		names = append(names, matches...)
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), nil
}

func purgeMemory(p *project.Project, names []string) error {
	files, err := p.Main().Files()
	if err != nil {
		return err
	}
	defer files.Close()
	for _, name := range names {
		if err := files.RemoveAll(name); err != nil {
			return err
		}
		say("  deleted %s", name)
	}
	if err := restoreEngramCC(files); err != nil {
		return err
	}
	_ = files.Remove(project.SnippetFolder) // Folders go only if they are empty.
	if files.Remove(project.Folder) != nil && p.HasFolder() {
		say("%s stays, for the files in it that are not ecc's.", p.Path(project.Folder))
	}
	return nil
}

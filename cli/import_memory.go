package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"ecc/cli/importer"
	"ecc/hooks/instructions"
)

func importMemoryCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "memory",
		Short: "Propose the rules in CLAUDE.md, AGENTS.md and the like, and the assistants' own memory",
		Long: "Propose a note for each rule or section of this project's instruction files (CLAUDE.md, AGENTS.md,\n" +
			"GEMINI.md, Cursor's rules and others), and of the memory that Claude Code and Gemini CLI keep of it.\n" +
			"The files stay as they are, and an assistant is not told again what it loads by itself.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.importMemory() },
	})
}

func (a *app) importMemory() error {
	im, err := a.importer()
	if err != nil {
		return err
	}
	results := []importer.Result{}
	proposed := 0
	for _, file := range a.instructionFiles() {
		result, err := im.Memory(file)
		if err != nil {
			return fmt.Errorf("%s: %w", result.Path, err)
		}
		results = append(results, result)
		proposed += result.Notes
		if !a.json {
			sayImported(result)
		}
	}
	switch {
	case a.json:
		return printJSON(results)
	case len(results) == 0:
		say("No instruction files, and no assistant's memory of this project, were found.")
	case proposed > 0:
		say("Run `ecc approve` or `ecc ui` to approve or reject them.")
	}
	return nil
}

func (a *app) instructionFiles() []instructions.File {
	p, checkout, err := a.project()
	if err != nil {
		return nil
	}
	return instructions.At(checkout.Dir, p.Root).All()
}

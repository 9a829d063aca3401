package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"ecc/cli/importer"
	"ecc/internal/text"
)

func importCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:   "import FORMAT [PATH]",
		Short: "Bring in past sessions, commit messages, or another tool's memory",
		Long:  "Bring in past sessions, commit messages, or another tool's memory.\nThe source is only read, and importing it again adds nothing.",
		RunE: func(c *cobra.Command, args []string) error {
			if len(args) == 0 {
				return c.Help()
			}
			var formats []string
			for _, format := range c.Commands() {
				formats = append(formats, format.Name())
			}
			return text.Unknown("format", args[0], formats)
		},
	}
	c.AddCommand(importTranscriptCommand(a), importGitCommand(a), importMemoryCommand(a), importMarkdownCommand(a), importJSONCommand(a))
	c.AddCommand(importEccCommand(a))
	for _, store := range importer.Stores {
		c.AddCommand(importStoreCommand(a, store))
	}
	return c
}

func (a *app) importer() (*importer.Importer, error) {
	db, err := a.db()
	if err != nil {
		return nil, err
	}
	return importer.New(a.ctx, db, a.checkout())
}

// sayImported prints one line for a source, and its warnings.
func sayImported(result importer.Result) {
	var parts []string
	holdsNoEvents := result.Format == "memory" && result.Events == 0
	if !holdsNoEvents {
		parts = append(parts, count(result.Events, "event")+" added")
	}
	if result.Notes > 0 || holdsNoEvents {
		parts = append(parts, count(result.Notes, "note")+" proposed")
	}
	for _, part := range []struct {
		count int
		words string
	}{{result.Known, "already stored"}, {result.Skipped, "skipped"}, {result.Bad, "unreadable"}} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", part.count, part.words))
		}
	}
	say("%s (%s): %s", result.Path, result.Format, strings.Join(parts, ", "))
	for _, warning := range result.Warnings {
		warn("%s: %s", result.Path, warning)
	}
}

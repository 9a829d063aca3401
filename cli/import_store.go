package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"ecc/cli/importer"
)

func importStoreCommand(a *app, store importer.Store) *cobra.Command {
	var project string
	c := &cobra.Command{
		Use:   store.Name + " FILE",
		Short: fmt.Sprintf("Import a database of %s, usually %s", store.Name, store.Usual),
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.importOne(func(im *importer.Importer) (importer.Result, error) { return im.Store(store, args[0], project) })
		},
	}
	c.Flags().StringVar(&project, "from-project", "", "which project to take, if the database holds several")
	return a.withJSON(c)
}

func importMarkdownCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "markdown DIR",
		Short: "Propose a note for each decision record or note in a folder",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.importOne(func(im *importer.Importer) (importer.Result, error) { return im.Markdown(args[0]) })
		},
	})
}

func (a *app) importOne(run func(*importer.Importer) (importer.Result, error)) error {
	im, err := a.importer()
	if err != nil {
		return err
	}
	result, err := run(im)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", result.Path, err)
	case a.json:
		return printJSON(result)
	}
	sayImported(result)
	if result.Notes > 0 {
		say("They are proposals (%s).", forPerson("ecc approve or ecc ui goes through them"))
	}
	return nil
}

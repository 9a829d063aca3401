package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"ecc/core/model/catalog"
	"ecc/core/model/pull"
	"ecc/internal/config"
)

func modelsCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:   "models",
		Short: "Pull, list or remove the models that improve recall and handoffs",
		Args:  cobra.NoArgs,
		RunE:  func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	c.AddCommand(modelsPullCommand(a), modelsListCommand(a), modelsRemoveCommand(a))
	return c
}

// modelSettings returns the user's settings, saying which were left out. Models belong to no project.
func modelSettings() config.Config {
	cfg := config.Load(nil)
	for _, problem := range cfg.Problems {
		warn("%s", problem)
	}
	return cfg
}

// findModels resolves every name before anything is done to any.
func findModels(names []string) ([]catalog.Model, error) {
	var models []catalog.Model
	for _, name := range names {
		m, err := catalog.Find(name)
		if err != nil {
			return nil, err
		}
		models = append(models, m)
	}
	return models, nil
}

type listedModel struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Tier        string `json:"tier"`
	Licence     string `json:"licence"`
	Megabytes   int    `json:"megabytes"`
	Path        string `json:"path"`
	Status      string `json:"status"` // installed, absent or damaged
	Problem     string `json:"problem,omitempty"`
	Recommended bool   `json:"recommended"`
}

func modelsListCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "list",
		Short: "List the models, and which are installed",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			cfg, machine := modelSettings(), catalog.Detect()
			best, suits := machine.Recommend()
			var models []listedModel
			for _, m := range catalog.All() {
				row := listedModel{m.Name, m.Title, m.Tier, m.Licence, m.Megabytes, m.Folder(cfg.ModelsDir), "installed", "", m.Name == best.Name}
				if err := pull.Verify(cfg, m); errors.Is(err, catalog.ErrMissing) || errors.Is(err, catalog.ErrNoDirectory) {
					row.Status = "absent"
				} else if err != nil {
					row.Status, row.Problem = "damaged", err.Error()
				}
				models = append(models, row)
			}
			if a.json {
				return printJSON(models)
			}
			printModels(models)
			say("\nModels are kept in %s.", cfg.ModelsDir)
			if suits {
				say("With %s, %s suits this machine for handoffs.", machine, best.Name)
			} else {
				say("With %s, a language model would be slow. Handoffs need none.", machine)
			}
			return nil
		},
	})
}

func printModels(models []listedModel) {
	rows := [][]string{{"NAME", "TIER", "SIZE", "STATUS", "MODEL", "LICENCE"}}
	for _, m := range models {
		rows = append(rows, []string{m.Name, m.Tier, fmt.Sprintf("%d MB", m.Megabytes), m.Status, m.Title, m.Licence})
		if m.Problem != "" {
			warn("%s", m.Problem)
		}
	}
	printTable(rows)
}

func modelsRemoveCommand(*app) *cobra.Command {
	return &cobra.Command{
		Use:   "remove NAME...",
		Short: "Delete models, and their unfinished downloads",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, names []string) error {
			models, err := findModels(names)
			if err != nil {
				return err
			}
			dir := modelSettings().ModelsDir
			for _, m := range models {
				switch removed, err := pull.Remove(dir, m); {
				case err != nil:
					return err
				case removed:
					say("Removed %s.", m.Name)
				default:
					say("%s is not installed.", m.Name)
				}
			}
			return nil
		},
	}
}

package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"ecc/hooks/wiring"
	"ecc/internal/config"
)

func pluginsCommand(*app) *cobra.Command {
	return &cobra.Command{
		Use:   "plugins [FOLDER]",
		Short: "Write ecc's plugins for Claude Code, Codex, Gemini CLI and Copilot",
		Long: "Write a marketplace of plugins that hold the hooks and the MCP server, and print how to install each.\n" +
			"It is kept with ecc's own data unless you name a folder. A plugin takes the place of ecc setup --user.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			folder := filepath.Join(config.DataDir(), "plugins")
			if len(args) == 1 {
				folder = args[0]
			} else if config.DataDir() == "" {
				return errors.New("there is no home folder to keep the plugins in (name a folder)")
			}
			folder, err := filepath.Abs(folder)
			if err != nil {
				return err
			}
			installs, err := wiring.WritePlugins(folder)
			if err != nil {
				return fmt.Errorf("write the plugins: %w", err)
			}
			say("Wrote the plugins to %s. To install one:", folder)
			printTable(installs)
			return nil
		},
	}
}

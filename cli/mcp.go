package cli

import (
	"errors"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"ecc/internal/beside"
)

func mcpCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the memory to an assistant on standard input and output",
		Long:  "Serve the memory over the Model Context Protocol. Assistants start this themselves once `ecc setup` has run.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			for _, folder := range beside.Folders() {
				if server, err := exec.LookPath(filepath.Join(folder, "ecc-mcp")); err == nil {
					return become(server, "--project-dir", a.dir)
				}
			}
			return errors.New("the program ecc-mcp is not beside ecc (copy it there, or install ecc again)")
		},
	}
}

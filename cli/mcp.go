package cli

import (
	"os"

	"github.com/spf13/cobra"

	"ecc/mcp"
)

func mcpCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the memory to an assistant on standard input and output",
		Long:  "Serve the memory over the Model Context Protocol. Assistants start this themselves once `ecc setup` has run.",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return mcp.Serve(a.ctx, a.dir, os.Stdin, os.Stdout) },
	}
}

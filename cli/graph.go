package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func graphCommand(a *app) *cobra.Command {
	var depth, k int
	var edges []string
	var direction string
	c := &cobra.Command{
		Use:     "graph START",
		Aliases: []string{"graph-bfs", "graph_bfs", "graph-query", "graph_query"},
		Short:   "Show what is linked to a file, note, session or error",
		Long:    "Show what is linked to START: an id, a path relative to the project, or words from a note's summary or an error.",
		Example: "  ecc graph src/cart.go\n  ecc graph n-k3j5w2mzq7xa --edges because,needs --direction out",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			options := eccsql.Options{"edges": edges, "direction": direction, "k": k, "root": a.checkout(), "reader": reader()}
			return show(a, func(nodes []graphNode) {
				if len(nodes) == 0 {
					warn("nothing in the graph is called %q (try ecc search)", args[0])
				}
				printBranch(nodes, "")
			}, "SELECT ecc_graph_bfs(?, ?, ?)", args[0], depth, options.String())
		},
	}
	c.Flags().IntVar(&depth, "depth", 2, "how many edges to follow")
	c.Flags().IntVarP(&k, "k", "k", 200, "the most nodes to show")
	c.Flags().StringSliceVar(&edges, "edges", nil, "follow only these edges")
	c.Flags().StringVar(&direction, "direction", "both", "both, out or in")
	return a.withJSON(c)
}

type graphNode struct {
	ID, Type, Label, Edge, Parent, Direction, Status string
	Depth                                            int
	More                                             bool
	Stale                                            []struct{}
}

// printBranch prints the nodes below parent, each above its own.
func printBranch(nodes []graphNode, parent string) {
	for _, n := range nodes {
		if n.Parent != parent {
			continue
		}
		line := fmt.Sprintf("%s: %s", n.Type, n.Label)
		if n.Status != "" {
			line += fmt.Sprintf(" [%s, %s]", n.ID, n.Status)
		}
		if len(n.Stale) > 0 {
			line += " (stale)"
		}
		if n.More {
			line += " (has more links)"
		}
		if parent != "" {
			line = fmt.Sprintf("%*s%s %s  %s", 2*n.Depth, "", map[string]string{"out": "→", "in": "←"}[n.Direction], n.Edge, line)
		}
		say("%s", line)
		printBranch(nodes, n.ID)
	}
}

package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"ecc/internal/text"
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
		RunE: func(c *cobra.Command, args []string) error {
			options := eccsql.Options{"edges": edges, "direction": direction, "k": k, "root": a.checkout(), "reader": reader()}
			return show(a, func(nodes []graphNode) {
				if len(nodes) == 0 {
					warn("nothing in the graph is called %q (try ecc search)", args[0])
				}
				printGraph(nodes, c.Flags().Changed("depth") || c.Flags().Changed("k"))
			}, "SELECT ecc_graph_bfs(?, ?, ?)", args[0], depth, options.String())
		},
	}
	c.Flags().IntVar(&depth, "depth", 2, "how many edges to follow")
	c.Flags().IntVarP(&k, "k", "k", 200, "the most nodes to show")
	c.Flags().StringSliceVar(&edges, "edges", nil, "follow only these edges")
	c.Flags().StringVar(&direction, "direction", "both", "both, out or in")
	return a.withJSON(c)
}

// Unless all is asked for, this many nodes are followed beyond the start, each to this many more.
const maxFurther = 4

type graphNode struct {
	ID, Type, Label, Headline, Edge, Parent, Direction, Status string
	Depth                                                      int
	More                                                       bool
	Stale                                                      []struct{}
	Time                                                       time.Time
}

// printGraph prints all that is next to the start, and only then what each of those leads to.
func printGraph(nodes []graphNode, all bool) {
	children := map[string][]graphNode{}
	for _, n := range nodes {
		children[n.Parent] = append(children[n.Parent], n)
	}
	followed := 0
	for _, n := range nodes { // They come nearest first.
		next := children[n.ID]
		shown := len(next)
		switch {
		case n.Depth == 0:
			say("%s", n)
		case len(next) == 0:
			continue
		case all:
			say("\nthrough %s", n)
		case followed == maxFurther:
			warn("more lies further out (add --depth 2)")
			return
		default:
			say("\nthrough %s", n)
			shown = min(shown, maxFurther)
			followed++
		}
		for _, child := range next[:shown] {
			say("  %s %s  %s", map[string]string{"out": "→", "in": "←"}[child.Direction], child.Edge, child)
		}
		if shown < len(next) || n.More {
			say("  and more (ecc graph %s --depth 1)", n.ID)
		}
	}
}

func (n graphNode) String() string {
	const maxHeadline = 100
	line := fmt.Sprintf("%s: %s", n.Type, n.Label)
	switch {
	case n.Headline != "":
		line = fmt.Sprintf("session: %s [%s, %s]", text.Line(n.Headline, maxHeadline), n.Time.Local().Format(time.DateOnly), n.Label)
	case n.Status != "":
		line += fmt.Sprintf(" [%s, %s]", n.ID, n.Status)
	case !n.Time.IsZero():
		line += fmt.Sprintf(" [%s, %s]", n.Time.Local().Format(time.DateOnly), n.ID)
	}
	if len(n.Stale) > 0 {
		line += " (stale)"
	}
	return line
}

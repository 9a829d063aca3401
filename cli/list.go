package cli

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"ecc/internal/text"
	eccsql "ecc/sql"
)

func listCommand(a *app) *cobra.Command {
	var filters func() eccsql.Options
	var kinds []string
	var open bool
	var offset int
	c := &cobra.Command{
		Use:     "list [ID…]",
		Short:   "List notes and events, newest first",
		Example: "  ecc list --scope notes\n  ecc list --open",
		RunE: func(c *cobra.Command, ids []string) error {
			options := filters()
			options["id"], options["kind"], options["open"], options["offset"] = ids, kinds, open, offset
			if !a.json && len(ids) == 0 && !c.Flags().Changed("detail") {
				options["detail"] = "compact"
			}
			return show(a, printPage, "SELECT ecc_list(?)", options.String())
		},
	}
	filters = a.filterFlags(c, "how many to a page (default 50)")
	c.Flags().StringSliceVar(&kinds, "kind", nil, "the same as --type")
	c.Flags().BoolVar(&open, "open", false, "only problems and intents that nothing answers yet")
	c.Flags().IntVar(&offset, "offset", 0, "how many to skip")
	return a.withJSON(c)
}

func recentCommand(a *app) *cobra.Command {
	c := listCommand(a)
	c.Use, c.Short, c.Example, c.Args = "recent", "List the latest events", "  ecc recent --kind command -k 5", cobra.NoArgs
	c.PreRunE = func(c *cobra.Command, _ []string) error { return c.Flags().Set("scope", "events") }
	for _, forNotes := range []string{"scope", "open", "tag", "status"} {
		c.Flag(forNotes).Hidden = true
	}
	return c
}

// An item is a note or an event in a list.
type item struct {
	ID, Type, Status, Text string
	Time                   time.Time
	Exit                   int
	Stale                  []struct{}
}

// heading returns the cells that come before the item's text.
func (it item) heading() []string {
	state := it.Status
	if it.Exit != 0 {
		state = cmp.Or(state, "failed")
	}
	if len(it.Stale) > 0 {
		state += ", stale"
	}
	return []string{it.ID, minute(it.Time), it.Type, state}
}

type page struct {
	Items      []item
	NextOffset int `json:"next_offset"`
}

func printPage(p page) {
	var rows [][]string
	for _, it := range p.Items {
		rows = append(rows, append(it.heading(), text.Line(it.Text, len(it.Text))))
	}
	printTable(rows)
	warnOfPage(len(rows), p.NextOffset)
}

func warnOfPage(items, nextOffset int) {
	switch {
	case items == 0:
		warn("nothing to list")
	case nextOffset > 0:
		warn("there are more (add --offset %d)", nextOffset)
	}
}

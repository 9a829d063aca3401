package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

type dispute struct {
	ID           string
	Newer, Older note
}

type review struct {
	SafeToClear         *bool `json:"safe_to_clear"`
	Unsaved             []struct{ Text, By string }
	Proposals, Stale    []note
	Suspects, Conflicts []dispute
	Unreadable          []string
	Totals              map[string]int
}

func reviewCommand(a *app) *cobra.Command {
	var session string
	var k int
	var check bool
	c := &cobra.Command{
		Use:   "review",
		Short: "List unsaved decisions, proposals, conflicts and stale notes",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if check {
				return a.checkNotes()
			}
			options := a.reading()
			options["session"], options["k"] = session, k
			return show(a, review.print, "SELECT ecc_review(?)", options.String())
		},
	}
	c.Flags().StringVar(&session, "session", "", "where to look for unsaved decisions (default the latest)")
	c.Flags().IntVarP(&k, "k", "k", 20, "how many of each kind to list")
	c.Flags().BoolVar(&check, "check", false, "exit with 1 if a note file is broken, contradictory or orphaned; needs no setup")
	c.MarkFlagsMutuallyExclusive("check", "session")
	return a.withJSON(c)
}

func (r review) print() {
	switch {
	case r.SafeToClear == nil:
		say("There is no session to look for unsaved decisions in.")
	case *r.SafeToClear:
		say("The context is safe to clear: no unsaved decision was found.")
	default:
		say("The context is not safe to clear.")
	}
	printList("Unsaved decisions (ecc remember)", r.Totals["unsaved"], r.Unsaved, func(d struct{ Text, By string }) string { return d.By + ": " + d.Text })
	printList("Proposals ("+forPerson("ecc approve")+")", r.Totals["proposals"], r.Proposals, note.line)
	printList("Suspected conflicts (ecc judge)", r.Totals["suspects"], r.Suspects, func(d dispute) string {
		return fmt.Sprintf("%s\n    newer: %s\n    older: %s", d.ID, d.Newer.line(), d.Older.line())
	})
	printList("Conflicts (ecc retire one side)", r.Totals["conflicts"], r.Conflicts, func(d dispute) string {
		return d.Newer.line() + "\n    against " + d.Older.line()
	})
	printList("Stale notes ("+forPerson("ecc approve confirms one")+")", r.Totals["stale"], r.Stale, func(n note) string {
		return fmt.Sprintf("%s (%s %s)", n.line(), n.Stale[0].Path, n.Stale[0].State)
	})
	printList("Unreadable files", len(r.Unreadable), r.Unreadable, func(line string) string { return line })
}

func printList[T any](title string, total int, items []T, line func(T) string) {
	if total > 0 {
		say("\n%s:", title)
	}
	for _, item := range items {
		say("  %s", line(item))
	}
	if total > len(items) {
		say("  and %d more (raise -k)", total-len(items))
	}
}

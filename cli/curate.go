package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

const proposesOnly = "\nOn an approved note this only proposes the change, which waits for a person."

func updateCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use: "update ID", Short: "Edit a note", Long: "Edit a note." + proposesOnly, Args: cobra.ExactArgs(1),
		Example: `  ecc update n-k3j5w2mzq7xa --summary "Use pnpm 9" --tag build,node`,
	}
	edits, options := editFlags(c), a.changeFlags(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		changes, err := json.Marshal(edits())
		if err != nil {
			return err
		}
		return a.change("ecc_update(?, ?, ?)", args[0], string(changes), options().String())
	}
	return c
}

func linkCommand(a *app) *cobra.Command {
	return a.curation("ecc_link(?, ?, ?, ?)", &cobra.Command{
		Use: "link FROM EDGE TO", Short: "Link two notes", Args: cobra.ExactArgs(3),
		Long: "Link two notes. EDGE is because, answers, builds-on, about, needs, replaces or conflicts-with." + proposesOnly,
	})
}

func unlinkCommand(a *app) *cobra.Command {
	return a.curation("ecc_unlink(?, ?, ?, ?)", &cobra.Command{
		Use: "unlink FROM EDGE TO", Short: "Remove a link between two notes", Args: cobra.ExactArgs(3),
		Long: "Remove a link between two notes. Removing replaces brings the old note back." + proposesOnly,
	})
}

func retireCommand(a *app) *cobra.Command {
	return a.curation("ecc_retire(?, ?, ?)", withReason(&cobra.Command{
		Use: "retire ID REASON", Short: "Archive a note that no longer holds",
		Long: "Archive a note that no longer holds. It leaves recall and keeps its history." + proposesOnly,
	}))
}

func judgeCommand(a *app) *cobra.Command {
	return a.curation("ecc_judge(?, ?, ?)", &cobra.Command{
		Use: "judge SUSPECT conflict|replaces|dismiss", Short: "Settle a suspected conflict", Args: cobra.ExactArgs(2),
		Long: "Settle a suspected conflict: the two notes conflict, the newer replaces the older, or dismiss\n" +
			"finds that they agree. `ecc review` lists the suspects." + proposesOnly,
	})
}

// withReason lets a command's second argument be given as --reason.
func withReason(c *cobra.Command) *cobra.Command {
	c.Args = cobra.RangeArgs(1, 2)
	c.Flags().String("reason", "", "the same as the REASON argument")
	return c
}

// values returns a command's arguments for SQL, with --reason in its place and the options last.
func values(c *cobra.Command, args []string, options string) []any {
	var all []any
	for _, arg := range args {
		all = append(all, arg)
	}
	if reason := c.Flags().Lookup("reason"); reason != nil && len(args) == 1 {
		all = append(all, reason.Value.String())
	}
	return append(all, options)
}

// curation makes c pass its arguments to a function that changes a note.
func (a *app) curation(call string, c *cobra.Command) *cobra.Command {
	options := a.changeFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		if reason := c.Flags().Lookup("reason"); reason != nil && len(args) == 2 && (reason.Changed || a.isID(args[1])) {
			return fmt.Errorf("give one id and one reason (usage: %s)", c.UseLine())
		}
		return a.change(call, values(c, args, options().String())...)
	}
	return c
}

// change prints the id that a call returns and, if that is a proposed change, says how to apply it.
func (a *app) change(call string, args ...any) error {
	var id string
	err := show(a, func(result struct{ ID string }) { id = result.ID; say("%s", id) }, "SELECT json_object('id', "+call+")", args...)
	if !strings.HasPrefix(id, "c-") {
		return err
	}
	warn("the note is approved, so this is a proposal (%s)", forPerson("ecc approve "+id))
	return a.offerApproval(id)
}

package cli

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

type outcome struct {
	ID     string `json:"id"`
	Status string `json:"status"`
	Path   string `json:"path,omitempty"`
}

func (o outcome) print() { say("%s", strings.TrimSpace(o.Status+" "+o.ID+" "+o.Path)) }

func approveCommand(a *app) *cobra.Command {
	var all bool
	var remark string
	c := &cobra.Command{
		Use:   "approve [ID…]",
		Short: "Approve proposals, and write their files",
		Long: "Approve proposed notes and changes. Each note becomes a Markdown file under .engram-cc/memory/, for Git\n" +
			"to carry. With no id, at a terminal, it walks through the proposals. Approving a stale note confirms it.",
	}
	edits, shared := editFlags(c), a.changeFlags(c)
	c.RunE = func(_ *cobra.Command, ids []string) error {
		options := shared()
		options["changes"], options["remark"] = edits(), remark
		switch {
		case len(ids) > 0 && all:
			return errors.New("give ids or --all, not both")
		case len(ids) == 1:
			return a.approve(ids[0], options)
		case len(ids) > 1:
			list, _ := json.Marshal(ids) // Text always encodes.
			return show(a, printOutcomes, "SELECT ecc_approve(?, ?)", string(list), options.String())
		case len(edits()) > 0 || remark != "":
			return errors.New("name the note to edit (ecc approve ID …)")
		case !all && (a.json || !onTerminal()):
			return errors.New("name what to approve, or give --all (ecc review lists the proposals)")
		}
		proposals, err := a.proposals()
		if err != nil {
			return err
		}
		if all {
			return a.approveEach(proposals)
		}
		return a.choose(proposals)
	}
	c.Flags().BoolVar(&all, "all", false, "approve every proposal")
	c.Flags().StringVar(&remark, "remark", "", "add this below the note's detail")
	return c
}

func rejectCommand(a *app) *cobra.Command {
	c := withReason(&cobra.Command{Use: "reject ID [REASON]", Short: "Turn down a proposal, and restore what it replaced"})
	options := a.changeFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		return show(a, outcome.print, "SELECT ecc_reject(?, ?, ?)", values(c, args, options().String())...)
	}
	return c
}

func (a *app) approve(id string, options eccsql.Options) error {
	return show(a, outcome.print, "SELECT ecc_approve(?, ?)", id, options.String())
}

// proposals returns all that wait, after reading the files, which an assistant may have written.
func (a *app) proposals() ([]note, error) {
	if _, err := a.text("SELECT ecc_sync(?)", eccsql.Options{"root": a.checkout()}.String()); err != nil {
		return nil, err
	}
	const most = 10_000
	return fetch[[]note](a, "SELECT ecc_review(?) -> 'proposals'", eccsql.Options{"root": a.checkout(), "reader": "person", "k": most}.String())
}

// asShown returns options that refuse a note which has changed since the person saw it.
// A proposed change cannot be edited, so it needs no such guard.
func (a *app) asShown(p note) eccsql.Options {
	options := eccsql.Options{"root": a.checkout()}
	if p.Change == nil {
		options["if_revision"] = p.Revision
	}
	return options
}

// approveEach goes on past a proposal that an earlier one has made void.
func (a *app) approveEach(proposals []note) error {
	outcomes, failures := []outcome{}, []error{}
	for _, p := range proposals {
		o, err := fetch[outcome](a, "SELECT ecc_approve(?, ?)", p.ID, a.asShown(p).String())
		if err == nil {
			outcomes = append(outcomes, o)
		}
		if failures = append(failures, err); a.ctx.Err() != nil {
			break
		}
	}
	if a.json {
		return errors.Join(append(failures, printJSON(outcomes))...)
	}
	printOutcomes(outcomes)
	return errors.Join(failures...)
}

func printOutcomes(outcomes []outcome) {
	for _, o := range outcomes {
		o.print()
	}
}

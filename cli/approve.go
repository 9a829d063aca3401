package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ecc/internal/shell"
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
		if err := shell.RequirePerson("approve", strings.Join(append([]string{"ecc approve"}, ids...), " ")); err != nil {
			return err
		}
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
	c := &cobra.Command{Use: "reject ID… [REASON]", Short: "Turn down proposals, and restore what they replaced", Args: cobra.MinimumNArgs(1)}
	reason := c.Flags().String("reason", "", "the same as the REASON argument")
	options := a.changeFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		ids, last := args, args[len(args)-1]
		if len(args) > 1 && !c.Flags().Changed("reason") && !a.isID(last) {
			ids, *reason = args[:len(args)-1], last
		}
		if len(ids) == 1 {
			return show(a, outcome.print, "SELECT ecc_reject(?, ?, ?)", ids[0], *reason, options().String())
		}
		if i := slices.IndexFunc(ids, func(id string) bool { return !a.isID(id) }); i > 0 {
			return fmt.Errorf("%q is not an id (usage: %s; put quotes around a text that has spaces)", ids[i], c.UseLine())
		}
		list, _ := json.Marshal(ids) // Text always encodes.
		return show(a, printOutcomes, "SELECT ecc_reject(?, ?, ?)", string(list), *reason, options().String())
	}
	return c
}

// isID reports whether a word has the form of one of ecc's ids, mistyped or not, or is one that a note's file gave.
func (a *app) isID(word string) bool {
	if regexp.MustCompile(`^\s*[ncse]-[a-z0-9]{10,14}\s*$`).MatchString(word) {
		return true
	}
	_, err := a.text("SELECT ecc_get(?, ?)", word, eccsql.Options{"root": a.checkout(), "reader": "person"}.String())
	return err == nil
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
// A proposed change cannot be edited, and guards the text that it was proposed against itself.
func (a *app) asShown(p note) eccsql.Options {
	options := eccsql.Options{"root": a.checkout()}
	if p.Change == nil {
		options["if_revision"] = p.Revision
	}
	return options
}

// Proposals are approved in batches, so that hooks get their turn at the lock. Each batch
// looks over all the note files first, so their number is limited, or the time would be quadratic.
const (
	smallestBatch = 200
	mostBatches   = 8
)

// approveEach goes on past a proposal that is refused, as one is that an earlier one has made void.
func (a *app) approveEach(proposals []note) error {
	outcomes, failures := []outcome{}, []error{}
	size := max(smallestBatch, len(proposals)/mostBatches+1)
	batches := slices.Collect(slices.Chunk(proposals, size))
	for len(batches) > 0 && a.ctx.Err() == nil {
		batch := batches[0]
		batches = batches[1:]
		approved, err := a.approveTogether(batch)
		switch half := len(batch) / 2; {
		case err == nil:
			outcomes = append(outcomes, approved...)
		case half > 0:
			batches = slices.Insert(batches, 0, batch[:half], batch[half:])
		default:
			failures = append(failures, err)
		}
	}
	failures = append(failures, a.ctx.Err())
	if a.json {
		return errors.Join(append(failures, printJSON(outcomes))...)
	}
	printOutcomes(outcomes)
	return errors.Join(failures...)
}

// approveTogether approves all of the proposals, as they were shown, or none.
func (a *app) approveTogether(proposals []note) ([]outcome, error) {
	var ids []string
	revisions := map[string]int{}
	for _, p := range proposals {
		ids = append(ids, p.ID)
		if p.Change == nil {
			revisions[p.ID] = p.Revision
		}
	}
	list, _ := json.Marshal(ids) // Text always encodes.
	return fetch[[]outcome](a, "SELECT ecc_approve(?, ?)", string(list), eccsql.Options{"root": a.checkout(), "if_revisions": revisions}.String())
}

func printOutcomes(outcomes []outcome) {
	for _, o := range outcomes {
		o.print()
	}
}

package cli

import (
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

type remembered struct {
	ID, Status, Proposal string
	Duplicate            bool
	Conflicts            []struct{ ID, Summary, Suspect string }
}

func rememberCommand(a *app) *cobra.Command {
	var detail, reason string
	var tags, refs, links, replaces []string
	var personal bool
	c := &cobra.Command{
		Use:   "remember TYPE SUMMARY",
		Short: "Propose a note that should last",
		Long: "Propose a note that should last. TYPE is decision, rule, fact, caution, problem, resolution, intent,\n" +
			"state, workflow, preference or reference. At a terminal it asks whether to approve the note now.",
		Example: `  ecc remember decision "Use pnpm" --reason "npm installs took minutes" --ref package.json`,
		Args:    cobra.ExactArgs(2),
	}
	shared := a.changeFlags(c)
	c.RunE = func(_ *cobra.Command, args []string) (err error) {
		options := shared()
		maps.Copy(options, eccsql.Options{"reason": reason, "tags": tags, "refs": refs, "replaces": replaces, "personal": personal, "reader": reader()})
		if options["detail"], err = argumentOrInput(detail); err != nil {
			return err
		}
		if options["links"], err = parseLinks(links); err != nil {
			return err
		}
		var result remembered
		err = show(a, func(r remembered) { result = r; r.print() }, "SELECT ecc_remember(?, ?, ?)", args[0], args[1], options.String())
		switch {
		case result.Proposal != "":
			return a.offerApproval(result.Proposal)
		case result.Status == "proposed":
			return a.offerApproval(result.ID)
		}
		return err
	}
	c.Flags().StringVar(&detail, "detail", "", "more about it, in Markdown; - reads standard input")
	c.Flags().StringVar(&reason, "reason", "", "why it holds, or why it replaces the old note")
	c.Flags().StringSliceVar(&tags, "tag", nil, "words to find it by")
	c.Flags().StringSliceVar(&refs, "ref", nil, "files it is about, from the project's top folder")
	c.Flags().StringSliceVar(&links, "link", nil, "links to other notes, each as EDGE:ID")
	c.Flags().StringSliceVar(&replaces, "replaces", nil, "the ids of notes it replaces")
	c.Flags().BoolVar(&personal, "personal", false, "keep it in your data folder, for all your projects")
	return c
}

func parseLinks(flags []string) ([]map[string]string, error) {
	var links []map[string]string
	for _, flag := range flags {
		edge, to, found := strings.Cut(flag, ":")
		if !found {
			return nil, fmt.Errorf("--link %q is not EDGE:ID (write it like because:n-k3j5w2mzq7xa)", flag)
		}
		links = append(links, map[string]string{"edge": edge, "to": to})
	}
	return links, nil
}

func (r remembered) print() {
	say("%s", r.ID)
	if r.Duplicate {
		warn("this note already says that, and is %s", r.Status)
	}
	if r.Proposal != "" {
		warn("what you added to it is the proposal %s", r.Proposal)
	}
	for _, other := range r.Conflicts {
		warn("it may conflict with %s %q (ecc judge %s conflict|replaces|dismiss)", other.ID, other.Summary, other.Suspect)
	}
}

// offerApproval asks a person at a terminal. The default is no, since not every assistant marks its shell.
func (a *app) offerApproval(id string) error {
	if a.json || !onTerminal() || reader() != "person" {
		return nil
	}
	// It may be an earlier proposal that said the same, with more in it than the person has just typed.
	p, err := fetch[note](a, "SELECT ecc_get(?, ?)", id, a.reading().String())
	if err != nil {
		return err
	}
	p.print()
	if !a.agree("Approve it now?", false) {
		return nil
	}
	return a.approve(id, a.asShown(p))
}

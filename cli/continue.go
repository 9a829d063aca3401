package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"ecc/hooks"
	"ecc/hooks/activity"
	"ecc/hooks/wiring"
	"ecc/internal/text"
	eccsql "ecc/sql"
)

// pickable is how many sessions --pick lists.
const pickable = 15

func continueCommand(a *app) *cobra.Command {
	var name string
	var pick bool
	c := &cobra.Command{
		Use:   "continue [SESSION] --in ASSISTANT [-- ITS ARGUMENTS]",
		Short: "Start an assistant on the latest work, or on a session's",
		Long: "Start an assistant in this checkout with the whole handoff of a session, however old it is.\n" +
			"By default that is the latest work here. ecc sessions lists the ids.",
		Example:               "  ecc continue --in codex\n  ecc continue --pick --in claude-code -- --model opus",
		DisableFlagsInUseLine: true,
		SuggestFor:            []string{"resume"},
		RunE: func(c *cobra.Command, args []string) error {
			var passed []string
			if dash := c.ArgsLenAtDash(); dash >= 0 {
				passed = args[dash:]
				args = args[:dash]
			}
			if len(args) > 1 || len(args) == 1 && pick {
				return errors.New("name one session, or use --pick (the assistant's own arguments go after --)")
			}
			assistant, known := wiring.Named(name)
			if !known {
				return fmt.Errorf("--in: %w", text.Unknown("assistant", name, hooks.Names()))
			}
			session, err := a.sessionToContinue(args, pick)
			if err != nil {
				return err
			}
			return a.start(assistant, session, passed)
		},
	}
	c.Flags().StringVar(&name, "in", "", "the assistant to start")
	c.Flags().BoolVar(&pick, "pick", false, "choose the session from a list")
	_ = c.MarkFlagRequired("in") // The flag exists.
	_ = c.RegisterFlagCompletionFunc("in", cobra.FixedCompletions(hooks.Names(), cobra.ShellCompDirectiveNoFileComp))
	return c
}

func (a *app) sessionToContinue(args []string, pick bool) (string, error) {
	var session any
	if len(args) == 1 {
		session = args[0]
	}
	if pick {
		return a.pickSession()
	}
	options := eccsql.Options{"tier": "tier1", "root": a.checkout()}
	work, err := fetch[handoff](a, "SELECT coalesce(ecc_synthesize(?, ?), '{}')", session, options.String())
	if err == nil && work.Session == "" {
		err = errors.New("no session has worked here (ecc import transcript brings in past ones, and --pick lists those of other branches)")
	}
	if err == nil {
		warn("continuing %s", joined(": ", work.Session, text.Line(work.Task, 100)))
	}
	return work.Session, err
}

func (a *app) pickSession() (string, error) {
	page, err := fetch[sessionPage](a, "SELECT ecc_list(?)", eccsql.Options{"scope": "sessions", "k": pickable, "root": a.checkout()}.String())
	if err != nil {
		return "", err
	}
	if len(page.Items) == 0 {
		return "", errors.New("there are no sessions (ecc import transcript brings in past ones)")
	}
	for i, s := range page.Items {
		say("%2d  %s\n    %s", i+1, joined("  ", period(s.Started, s.Time), s.Assistant, s.Branch), s.Text)
	}
	answer, _ := a.ask("Which one?")
	n, err := strconv.Atoi(answer)
	if err != nil || n < 1 || n > len(page.Items) {
		return "", fmt.Errorf("no session was chosen (answer with a number from 1 to %d)", len(page.Items))
	}
	return page.Items[n-1].ID, nil
}

// start replaces this program with the assistant, or on Windows waits for it.
func (a *app) start(assistant hooks.Assistant, session string, passed []string) error {
	// The id goes into a command line, which on Windows a shell reads, and the model may put it into another.
	if !regexp.MustCompile(`^\w[\w.:@+=/-]*$`).MatchString(session) {
		return fmt.Errorf("the id %q cannot be passed on a command line (paste what ecc brief --from prints for it)", session)
	}
	program, beforePrompt := wiring.Launch(assistant)
	path, err := exec.LookPath(program)
	if err != nil {
		return fmt.Errorf("%s is not on PATH (install %s's command, or paste what ecc brief --from %s prints)", program, assistant.Title, session)
	}
	checkout := a.checkout()
	if _, isShared := wiring.SharedLevel(assistant); !isShared && !wiring.Here(checkout).Has(assistant) {
		warn("%s is not connected here, so it will have to ask for the handoff, and its work will not be kept (run ecc setup --assistant %s)",
			assistant.Title, assistant.Name)
	}
	a.opened.Close()
	if err := os.Chdir(checkout); err != nil {
		return err
	}
	if err := os.Setenv("PWD", checkout); err != nil {
		return err
	}
	return become(path, slices.Concat(passed, beforePrompt, []string{activity.ContinuePrompt(session)})...)
}

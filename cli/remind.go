package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func remindCommand(a *app) *cobra.Command {
	var session, path, command string
	var exit int
	c := &cobra.Command{
		Use:   "remind [TEXT…]",
		Short: "Print what an assistant would be reminded of",
		Long: "Print what an assistant would be reminded of by a prompt, a file or a failed command's output.\n" +
			"It prints nothing unless a note or an earlier passage matches strongly. The text - reads standard input.",
		Example: "  ecc remind add a column to the orders table\n  ecc remind --path db/schema.sql",
		RunE: func(c *cobra.Command, args []string) error {
			if len(args) == 0 && path == "" {
				return errors.New("give a text or --path (see ecc remind --help)")
			}
			about, err := argumentOrInput(strings.Join(args, " "))
			if err != nil {
				return err
			}
			options := eccsql.Options{"session": session, "path": path, "command": command, "root": a.checkout()}
			if c.Flags().Changed("exit") {
				options["exit"] = exit
			}
			return show(a, func(result struct{ Reminder string }) {
				if result.Reminder != "" {
					say("%s", result.Reminder)
				}
			}, "SELECT json_object('reminder', ecc_remind(?, ?))", about, options.String())
		},
	}
	c.Flags().StringVar(&session, "session", "", "repeat nothing that this session has been told")
	c.Flags().StringVar(&path, "path", "", "a file, relative to the project, whose cautions to give")
	c.Flags().StringVar(&command, "command", "", "the command whose output the text is")
	c.Flags().IntVar(&exit, "exit", 0, "that command's exit code")
	return a.withJSON(c)
}

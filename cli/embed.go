package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func embedCommand(a *app) *cobra.Command {
	var mode string
	c := &cobra.Command{
		Use:     "embed [TEXT...]",
		Short:   "Print the vector of a text, or of standard input, as a JSON array",
		Example: `  ecc embed "retry with backoff"`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				if onTerminal() {
					return errors.New("give the text to embed, as an argument or on standard input")
				}
				args = []string{"-"}
			}
			input, err := argumentOrInput(strings.Join(args, " "))
			if err != nil {
				return err
			}
			db := eccsql.Open(":memory:", 0) // It needs no project.
			defer db.Close()
			vector, err := eccsql.Text(a.ctx, db, "SELECT vec_to_json(ecc_embed(?, ?))", input, eccsql.Options{"mode": mode}.String())
			if err == nil {
				say("%s", vector)
			}
			return err
		},
	}
	c.Flags().StringVar(&mode, "mode", "", "the model: semantic (the default) or static")
	return a.withJSON(c)
}

package cli

import (
	"regexp"
	"strings"

	"github.com/spf13/cobra"
)

func whyCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "why PATH[:LINE]",
		Short:   "Show the notes, commits and conversation behind a file or a line",
		Example: "  ecc why src/cart.go:42",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			line := regexp.MustCompile(`:\d+(?:[:-]\d+)?$`).FindString(args[0])
			target := a.projectPath(strings.TrimSuffix(args[0], line)) + line
			return show(a, func(answer struct{ Why string }) { say("%s", answer.Why) },
				"SELECT json_object('why', ecc_why(?, ?))", target, a.reading().String())
		},
	})
}

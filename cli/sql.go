package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func sqlCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "sql STATEMENT [PARAMETER…]",
		Short: "Run SQL on the project's memory",
		Long: "Run SQL on the project's memory, with ecc's functions loaded. Rows print as in the sqlite3 shell,\n" +
			"with | between columns. Parameters fill each statement's ? marks in order. The statement - reads standard input.",
		Example: `  ecc sql "SELECT text FROM ecc_recall(?)" "why did we drop Redis"`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			script, err := argumentOrInput(args[0])
			if err != nil {
				return err
			}
			var params []any
			for _, arg := range args[1:] {
				params = append(params, arg)
			}
			for _, statement := range eccsql.Statements(script) {
				if err := a.printQuery(statement, params); err != nil {
					return err
				}
			}
			return nil
		},
	})
}

func (a *app) printQuery(statement string, params []any) error {
	db, err := a.db()
	if err != nil {
		return err
	}
	columns, rows, err := eccsql.Rows(a.ctx, db, statement, params...)
	if err != nil || len(columns) == 0 {
		return err
	}
	if a.json {
		for i, name := range columns {
			if slices.Index(columns, name) != i {
				return fmt.Errorf("two columns are named %q, and JSON would lose one (rename it with AS)", name)
			}
		}
		return printJSON(eccsql.Objects(columns, rows))
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, value := range row {
			if blob, ok := value.([]byte); ok {
				cells[i] = fmt.Sprintf("x'%x'", blob)
			} else if value != nil {
				cells[i] = fmt.Sprint(value)
			}
		}
		say("%s", strings.Join(cells, "|"))
	}
	return nil
}

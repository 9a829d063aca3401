package doctor

import (
	"context"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// checkRedaction says nothing of a database that cannot answer, which has a check of its own.
func checkRedaction(ctx context.Context, p *project.Project, database Check) []Check {
	const name = "redaction"
	if database.Status != OK {
		return nil
	}
	db := eccsql.Open(p.DatabasePath(), eccsql.DefaultWait)
	defer db.Close()
	isDue, err := eccsql.Text(ctx, db, "SELECT iif(ecc_status() ->> 'redaction_due', 'yes', '')")
	switch {
	case err != nil:
		return []Check{failed(name, err, "mend the cause, then run ecc doctor again")}
	case isDue != "":
		return []Check{warned(name, "some of the memory was stored under older rules for secrets and ignored files", "ecc redact")}
	}
	return []Check{passed(name, "all that is stored has been through today's rules")}
}

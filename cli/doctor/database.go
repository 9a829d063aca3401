package doctor

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/mattn/go-sqlite3"

	"ecc/internal/project"
	"ecc/internal/refusal"
	eccsql "ecc/sql"
)

var errIntegrity = errors.New("the integrity check failed")

// checkDatabase also reports whether the fault is corruption. Nothing else is
// reason to rebuild: a file that is locked, read-only or from a newer ecc is whole.
func checkDatabase(ctx context.Context, p *project.Project) (check Check, corrupt bool) {
	const name = "database"
	if err := p.RefuseLinks(); err != nil {
		return failed(name, err, "remove the link, then run ecc setup"), false
	}
	if err := p.FollowRename(); err == nil && !p.HasDatabase() {
		return failed(name, fmt.Errorf("ecc is not set up in %s", p.Root), "ecc setup"), false
	}
	db, err := eccsql.OpenFound(p, eccsql.DefaultWait)
	if err == nil {
		defer db.Close()
		err = exercise(ctx, db)
	}
	path := p.DatabasePath()
	if err == nil {
		return passed(name, path+" is whole and writable"), false
	}
	cause, _ := errors.AsType[sqlite3.Error](err)
	switch {
	case errors.Is(err, errIntegrity), cause.Code == sqlite3.ErrCorrupt, cause.Code == sqlite3.ErrNotADB, eccsql.IsRefusal(err, refusal.BadSchema):
		return failed(name, fmt.Errorf("%s is corrupt: %w", path, err), "ecc doctor --repair"), true
	case cause.Code == sqlite3.ErrBusy:
		return failed(name, err, "end the program that holds its write lock, such as a sqlite3 shell inside a transaction"), false
	case eccsql.IsRefusal(err, refusal.NewerFormat):
		return failed(name, err, "upgrade ecc"), false
	}
	return failed(name, err, "make "+p.Private().Path("")+" and its files writable by you, on a disk with free space"), false
}

// checkOtherDatabases finds those that are not where they belong, or no longer in use. It returns only faults.
func checkOtherDatabases(p *project.Project) []Check {
	var checks []Check
	for _, stray := range p.Strays() {
		checks = append(checks, warned("database", stray+" could not be moved to "+p.Private().Path("")+", where Git cannot reach it",
			"close the programs that have it open, and run ecc doctor outside any sandbox"))
	}
	for _, name := range p.Private().Glob(project.ReplacedPrefix + "*Z") {
		path := p.Private().Path(name)
		checks = append(checks, warned("database", "a database was found at "+project.DatabaseFile+", and the one that went out of use is kept as "+path,
			"if you miss nothing, delete "+path+"*"))
	}
	return checks
}

func exercise(ctx context.Context, db *sql.DB) error {
	// SQLite reports some damage to the file's header as a plain error.
	_, err := eccsql.Text(ctx, db, "SELECT count(*) FROM sqlite_schema")
	if cause, _ := errors.AsType[sqlite3.Error](err); cause.Code == sqlite3.ErrError {
		return fmt.Errorf("%w: %w", errIntegrity, err)
	}
	if _, err := eccsql.Text(ctx, db, "SELECT ecc_status()"); err != nil {
		return err
	}
	verdict, err := eccsql.Text(ctx, db, "PRAGMA integrity_check(1)")
	if err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("%w: %s", errIntegrity, verdict)
	}
	// A write that is rolled back. Taking the lock alone succeeds on a read-only file.
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, "PRAGMA user_version = 0")
	return errors.Join(err, tx.Rollback())
}

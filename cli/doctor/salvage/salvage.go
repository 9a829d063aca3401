// Package salvage copies every row that can still be read from a damaged database into a new one.
//
// SQLite does all the reading. In a copy of the file, a schema of one table is pointed at one page
// after another (see source), so a row is found even when the schema or the pages above it are gone.
package salvage

import (
	"context"
	"database/sql"
	_ "embed" // For the statements.
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-sqlite3"
)

//go:embed settle.sql
var settle string

// derived are how the names of the tables begin that ecc fills again from the others.
// Without its list of packs, the next pull brings back what the damage took.
var derived = []string{"ecc_term", "ecc_vector", "ecc_sketch", "ecc_handoff", "ecc_wording", "ecc_pack"}

// Run fills a new database from the damaged file, which it leaves as it is, and returns the
// tables that were damaged. The search index and the sessions are then for ecc_rebuild to make.
func Run(ctx context.Context, damaged string, fresh *sql.DB) (incomplete []string, err error) {
	from, objects, err := open(ctx, damaged)
	if err != nil {
		return nil, err
	}
	defer from.close()
	own, _ := readSchema(ctx, fresh) // It has just been made.
	to, err := fresh.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = to.Rollback() }() // After the commit it does nothing.
	var format int
	if err := to.QueryRowContext(ctx, "SELECT value FROM ecc_meta WHERE key = 'format'").Scan(&format); err != nil {
		return nil, err
	}
	for _, o := range toCopy(objects, own) {
		if !o.isEcc() {
			_ = define(ctx, to, o.sql) // A virtual table has made its own tables already, and a garbled definition saves nothing.
		}
		if !o.hasRows() {
			continue
		}
		whole, err := copyTable(ctx, from, to, o)
		if err != nil {
			return nil, fmt.Errorf("copy %s: %w", o.name, err)
		}
		if !whole {
			incomplete = append(incomplete, o.name)
		}
	}
	if _, err := to.ExecContext(ctx, settle, format); err != nil {
		return nil, err
	}
	return incomplete, to.Commit()
}

// toCopy returns ecc's tables, as the damaged file defines them if it still does, and then the user's own objects.
func toCopy(found, own []object) []object {
	var tables, rest []object
	for _, o := range own {
		isDerived := slices.ContainsFunc(derived, func(start string) bool { return strings.HasPrefix(o.name, start) })
		if !o.hasRows() || isDerived {
			continue
		}
		o.root = 0
		if i := slices.IndexFunc(found, func(f object) bool { return f.name == o.name && f.hasRows() }); i >= 0 {
			o = found[i]
		}
		tables = append(tables, o)
	}
	for _, o := range found {
		switch {
		case o.isEcc() || strings.HasPrefix(o.name, "sqlite_"):
		case o.kind == "table":
			tables = append(tables, o)
		default:
			rest = append(rest, o) // Last, so that no trigger fires.
		}
	}
	return append(tables, rest...)
}

// copyTable reports whether it met no damage.
func copyTable(ctx context.Context, from *source, to *sql.Tx, o object) (whole bool, err error) {
	t, err := describe(ctx, o.sql)
	if err != nil {
		return false, ctx.Err() // Its definition is garbled.
	}
	// A row that the table's own tree leads to is current. One on a stray page may be an old version.
	replace, err := inserter(ctx, to, o.name, t, "REPLACE")
	if err != nil {
		return false, ownFault(err)
	}
	if whole, err = from.readTree(ctx, t, o.root, replace); whole || err != nil {
		return whole, err
	}
	add, err := inserter(ctx, to, o.name, t, "IGNORE")
	if err != nil {
		return false, err
	}
	return false, from.readPages(ctx, t, add)
}

// inserter returns a function that stores a row of t, in the columns that the new table has too.
func inserter(ctx context.Context, to *sql.Tx, name string, t table, onConflict string) (func([]any) error, error) {
	var places []int
	var names []string
	for i, c := range t.columns {
		var isKept bool
		if err := to.QueryRowContext(ctx, "SELECT count(*) FROM pragma_table_info(?) WHERE name = ?", name, c.name).Scan(&isKept); err != nil {
			return nil, err
		}
		if isKept || c.name == rowid {
			places = append(places, i)
			names = append(names, quoted(c.name))
		}
	}
	marks := strings.TrimSuffix(strings.Repeat("?,", len(names)), ",")
	statement, err := to.PrepareContext(ctx, //nolint:sqlclosecheck // The transaction closes it.
		fmt.Sprintf("INSERT OR %s INTO %s (%s) VALUES (%s)", onConflict, quoted(name), strings.Join(names, ","), marks))
	return func(row []any) error {
		values := make([]any, len(places))
		for i, place := range places {
			values[i] = row[place]
		}
		_, err := statement.ExecContext(ctx, values...)
		return ownFault(err)
	}, err
}

// ownFault keeps an error of the new database, such as a full disk, and drops its refusal of what the damage garbled.
func ownFault(err error) error {
	cause, _ := errors.AsType[sqlite3.Error](err)
	if slices.Contains([]sqlite3.ErrNo{sqlite3.ErrError, sqlite3.ErrConstraint, sqlite3.ErrMismatch}, cause.Code) {
		return nil
	}
	return err
}

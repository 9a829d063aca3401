// Package foreign reads other programs' SQLite databases without changing them.
// Their columns come and go between versions, so a row is read by name.
package foreign

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/mattn/go-sqlite3"
)

// DB is another program's database.
type DB struct{ db *sql.DB }

// Row holds a row's values as text. NULL, and a column that is missing, are "".
type Row map[string]string

// Open opens a database for reading, and fails if it is not one.
func Open(path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	// Even a reader leaves -wal and -shm files beside a database in WAL mode. With
	// no journal there, no program has it open that way, and none is needed.
	options := "mode=ro"
	if !exists(path+"-wal") && !exists(path+"-journal") {
		options += "&immutable=1"
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, err := sql.Open("sqlite3", address.String())
	if err != nil {
		return nil, err
	}
	if _, err := db.ExecContext(context.Background(), "SELECT count(*) FROM sqlite_schema"); err != nil {
		_ = db.Close() // The first error is the one to report.
		return nil, err
	}
	return &DB{db}, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Close closes the database.
func (d *DB) Close() error { return d.db.Close() }

// CopyTo makes another database a copy of this one, as it is at one moment.
func (d *DB) CopyTo(ctx context.Context, other *sql.DB) error {
	return withConn(ctx, d.db, func(from *sqlite3.SQLiteConn) error {
		return withConn(ctx, other, func(to *sqlite3.SQLiteConn) error {
			backup, err := to.Backup("main", from, "main")
			if err != nil {
				return err
			}
			isDone, err := backup.Step(-1)
			if err == nil && !isDone {
				err = errors.New("another program has locked the database (try again)")
			}
			return errors.Join(err, backup.Finish())
		})
	})
}

func withConn(ctx context.Context, db *sql.DB, use func(*sqlite3.SQLiteConn) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(raw any) error { return use(raw.(*sqlite3.SQLiteConn)) })
}

// Has reports whether the database has a table, with all of those columns.
func (d *DB) Has(ctx context.Context, table string, columns ...string) bool {
	found := map[string]bool{}
	err := d.Each(ctx, func(column Row) error {
		found[column["name"]] = true
		return nil
	}, "SELECT name FROM pragma_table_info(?)", table)
	for _, column := range columns {
		if !found[column] {
			return false
		}
	}
	return err == nil && len(found) > 0
}

// Table visits a table's rows in stored order. A missing table has none. The
// name must be a constant of the caller's.
func (d *DB) Table(ctx context.Context, name string, visit func(Row) error) error {
	if !d.Has(ctx, name) {
		return nil
	}
	return d.Each(ctx, visit, `SELECT * FROM "`+name+`"`)
}

// Each visits the rows of a query, and stops at the first error.
func (d *DB) Each(ctx context.Context, visit func(Row) error, query string, args ...any) error {
	rows, err := d.db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	values, targets := make([]sql.NullString, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		row := make(Row, len(columns))
		for i, column := range columns {
			row[column] = values[i].String
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	return rows.Err()
}

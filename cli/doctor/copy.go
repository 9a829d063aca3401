package doctor

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	eccsql "ecc/sql"
)

// openCopy opens a copy of a damaged database, since reading can write (a
// checkpoint) and the original is evidence. discard closes and deletes the copy.
func openCopy(ctx context.Context, damaged string) (db *sql.DB, discard func(), err error) {
	// Beside the original, where private text belongs and Git does not look.
	dir, err := os.MkdirTemp(filepath.Dir(damaged), "repair-*.tmp")
	if err != nil {
		return nil, nil, err
	}
	path := filepath.Join(dir, "copy.db")
	db = eccsql.Open(path, 0)
	discard = func() {
		db.Close()
		_ = os.RemoveAll(dir) // Nothing more can be done about it.
	}
	if err = errors.Join(copyFile(damaged, path), copyFile(damaged+"-wal", path+"-wal")); err == nil && !readable(ctx, db) {
		db.Close()
		err = rewriteFirstPage(path)
		db = eccsql.Open(path, 0)
	}
	if err != nil {
		discard()
	}
	return db, discard, err
}

// readable reports whether SQLite can make out the schema.
func readable(ctx context.Context, db *sql.DB) bool {
	_, err := db.ExecContext(ctx, "SELECT count(*) FROM sqlite_schema")
	return err == nil
}

// lendViews defines the new database's views on the damaged one, which may have lost its own.
func lendViews(ctx context.Context, fresh, damaged *sql.DB) error {
	_, views, err := eccsql.Rows(ctx, fresh, "SELECT sql FROM sqlite_schema WHERE type = 'view'")
	for _, view := range views {
		definition, _ := view[0].(string)
		_, _ = damaged.ExecContext(ctx, strings.Replace(definition, "CREATE VIEW", "CREATE TEMP VIEW", 1)) // What fails here saves nothing later.
	}
	return err
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

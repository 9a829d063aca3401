package doctor

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

const (
	pageBytes       = 4096 // SQLite's default, which ecc keeps
	pageCountOffset = 28   // in the file's header; zero there means "go by the file's size"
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
		err = graftFirstPage(dir, path)
		db = eccsql.Open(path, 0)
		readable(ctx, db) // If it still is not, nothing is saved from it.
	}
	if err != nil {
		discard()
	}
	return db, discard, err
}

// readable reports whether the events can be found. writable_schema makes SQLite
// put up with a file that was cut short and with entries of the schema that are broken.
func readable(ctx context.Context, db *sql.DB) bool {
	_, err := db.ExecContext(ctx, "PRAGMA writable_schema = ON; SELECT 1 FROM ecc_events LIMIT 0")
	return err == nil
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

// graftFirstPage gives the file at path the first page of a new database, made
// in dir. That page leads to all the others, and one schema always lays them out
// alike, so this saves a file whose start was overwritten.
func graftFirstPage(dir, path string) error {
	donor := &project.Project{Root: dir}
	db, err := eccsql.Create(donor)
	if err != nil {
		return err
	}
	db.Close()
	fresh, err := os.ReadFile(donor.Path(project.DatabaseFile))
	if err != nil {
		return err
	}
	clear(fresh[pageCountOffset : pageCountOffset+4])
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(fresh[:pageBytes])
	return errors.Join(err, file.Close())
}

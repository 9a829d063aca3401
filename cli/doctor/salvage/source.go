package salvage

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	eccsql "ecc/sql"
)

// A source is a copy of the damaged file, since reading can write and the original is evidence.
// Its schema is one table, mounted, whose columns and first page are set for each reading.
type source struct {
	db    *sql.DB
	dir   string
	pages int64
}

// open also returns what is left of the file's own schema.
func open(ctx context.Context, damaged string) (*source, []object, error) {
	// Beside the original, where private text belongs and Git does not look.
	dir, err := os.MkdirTemp(filepath.Dir(damaged), "repair-*.tmp")
	if err != nil {
		return nil, nil, err
	}
	s := &source{dir: dir}
	objects, err := s.load(ctx, damaged)
	if err != nil {
		s.close()
		return nil, nil, err
	}
	return s, objects, nil
}

func (s *source) close() {
	if s.db != nil {
		s.db.Close()
	}
	_ = os.RemoveAll(s.dir) // The next erasure tries again.
}

func (s *source) load(ctx context.Context, damaged string) ([]object, error) {
	path := filepath.Join(s.dir, "copy.db")
	if err := errors.Join(copyFile(damaged, path), copyFile(damaged+"-wal", path+"-wal")); err != nil {
		return nil, err
	}
	db := eccsql.Open(path, 0)
	pageBytes := int64(4096) // The default, which ecc keeps.
	// Each of these fails if the start of the file is gone.
	_, _ = db.ExecContext(ctx, "PRAGMA writable_schema = ON")
	_ = db.QueryRowContext(ctx, "PRAGMA page_size").Scan(&pageBytes)
	objects, whole := readSchema(ctx, db)
	_, _ = db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	db.Close()

	if err := s.replaceSchema(ctx, path, pageBytes); err != nil || whole {
		return objects, err
	}
	schema, err := describe(ctx, schemaDefinition)
	if err != nil {
		return nil, err
	}
	err = s.readPages(ctx, schema, func(row []any) error {
		o := objectOf(row)
		if !slices.ContainsFunc(objects, func(known object) bool { return known.name == o.name }) {
			objects = append(objects, o)
		}
		return nil
	})
	return objects, err
}

// replaceSchema gives the file the first page of a new database that has only the table mounted, and opens it.
func (s *source) replaceSchema(ctx context.Context, path string, pageBytes int64) error {
	blank := filepath.Join(s.dir, "blank.db")
	db := eccsql.Open(blank, 0)
	_, err := db.ExecContext(ctx, "PRAGMA page_size = "+strconv.FormatInt(pageBytes, 10)+"; CREATE TABLE mounted (surplus)")
	if err := errors.Join(err, db.Close(), os.RemoveAll(path+"-wal")); err != nil {
		return err
	}
	page, err := os.ReadFile(blank)
	if err != nil {
		return err
	}
	// Without a count of pages in its header, SQLite goes by the file's size (sqlite.org/fileformat.html).
	clear(page[28:32])
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(page[:pageBytes])
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	s.db = eccsql.Open(path, 0)
	const settings = `PRAGMA writable_schema = ON; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
		PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON`
	if _, err := s.db.ExecContext(ctx, settings); err != nil {
		return err
	}
	return s.db.QueryRowContext(ctx, "PRAGMA page_count").Scan(&s.pages)
}

func (s *source) mount(ctx context.Context, definition string, page int64) error {
	_, err := s.db.ExecContext(ctx, `UPDATE sqlite_schema SET sql = ?, rootpage = ?;
		PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON`, definition, page)
	return err
}

// readTree visits the rows under a table's first page, from both ends if there is damage, and reports whether there was none.
func (s *source) readTree(ctx context.Context, t table, root int64, visit func([]any) error) (whole bool, err error) {
	if root < firstTablePage || root > s.pages {
		return false, nil
	}
	if err := s.mount(ctx, t.definition(), root); err != nil {
		return false, err
	}
	if whole, err = eachRow(ctx, s.db, t.query("ASC"), visit); whole || err != nil {
		return whole, err
	}
	_, err = eachRow(ctx, s.db, t.query("DESC"), visit)
	return false, err
}

const firstTablePage = 2

var errOtherTable = errors.New("the page is another table's")

// readPages visits the rows that fit t on any page of the file, some more than once. Only a strict
// table with rowids can be told in that way: the rows of one without look like an index's entries.
func (s *source) readPages(ctx context.Context, t table, visit func([]any) error) error {
	if t.withoutRowid || !t.isStrict {
		return nil
	}
	visitFitting := func(row []any) error {
		if !t.fits(row) {
			return errOtherTable
		}
		return visit(row)
	}
	for page := int64(firstTablePage); page <= s.pages; page++ {
		if _, err := s.readTree(ctx, t, page, visitFitting); err != nil && !errors.Is(err, errOtherTable) {
			return err
		}
	}
	return nil
}

// eachRow visits a query's rows up to the first damage, and reports whether there was none. Damage is no error.
func eachRow(ctx context.Context, db *sql.DB, query string, visit func([]any) error) (whole bool, err error) {
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return false, ctx.Err()
	}
	defer rows.Close()
	names, _ := rows.Columns() // It fails only on closed rows.
	row := make([]any, len(names))
	targets := make([]any, len(names))
	for i := range row {
		targets[i] = &row[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return false, err
		}
		if err := visit(row); err != nil {
			return false, err
		}
	}
	return rows.Err() == nil, ctx.Err()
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

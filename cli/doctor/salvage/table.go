package salvage

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	eccsql "ecc/sql"
)

// An object is a row of sqlite_schema.
type object struct {
	kind, name, sql string
	root            int64 // its first page, or 0 if it has none or that is not known
}

const schemaDefinition = "CREATE TABLE objects (type TEXT NOT NULL, name TEXT NOT NULL, tbl_name TEXT NOT NULL, rootpage INTEGER NOT NULL, sql TEXT) STRICT"

// objectOf reads a row that begins with sqlite_schema's columns.
func objectOf(row []any) (o object) {
	o.kind, _ = row[0].(string)
	o.name, _ = row[1].(string)
	o.root, _ = row[3].(int64)
	o.sql, _ = row[4].(string)
	return o
}

func (o object) isEcc() bool { return strings.HasPrefix(o.name, "ecc_") }

func (o object) hasRows() bool { return o.kind == "table" && strings.HasPrefix(o.sql, "CREATE TABLE ") }

// readSchema returns the objects as far as they can be read, and whether that was all.
func readSchema(ctx context.Context, db *sql.DB) (objects []object, whole bool) {
	whole, _ = eachRow(ctx, db, "SELECT * FROM sqlite_schema", func(row []any) error {
		objects = append(objects, objectOf(row))
		return nil
	})
	return objects, whole
}

type preparer interface {
	PrepareContext(context.Context, string) (*sql.Stmt, error)
}

// define runs a definition from the damaged file, and no statement that follows it.
func define(ctx context.Context, db preparer, definition string) error {
	if !strings.HasPrefix(definition, "CREATE ") {
		return fmt.Errorf("%.40q is no definition", definition)
	}
	statement, err := db.PrepareContext(ctx, definition)
	if err != nil {
		return err
	}
	defer statement.Close()
	_, err = statement.ExecContext(ctx)
	return err
}

// A table is the shape of the rows in a table's pages.
type table struct {
	columns      []column // with the rowid last, if there is one and no column stands for it
	key          []string // the columns that order the rows
	withoutRowid bool
	isStrict     bool
}

type column struct {
	name, kind string
	fallback   string // its default, which a row has that was written before the column was added
	isRequired bool
	keyPlace   int64
}

const rowid = "rowid"

// describe has SQLite read a table's definition.
func describe(ctx context.Context, definition string) (t table, err error) {
	db := eccsql.Open(":memory:", 0)
	defer db.Close()
	if err := define(ctx, db, definition); err != nil {
		return t, err
	}
	const theTable = `(SELECT name, wr, strict FROM pragma_table_list WHERE schema = 'main' AND name NOT LIKE 'sqlite\_%' ESCAPE '\') AS t`
	if err := db.QueryRowContext(ctx, "SELECT wr, strict FROM "+theTable).Scan(&t.withoutRowid, &t.isStrict); err != nil {
		return t, err
	}
	rows, err := db.QueryContext(ctx, `SELECT c.name, upper(c.type), coalesce(c.dflt_value, 'NULL'), c."notnull", c.pk
		FROM `+theTable+`, pragma_table_xinfo(t.name) AS c WHERE c.hidden <> 2`)
	if err != nil {
		return t, err
	}
	defer rows.Close()
	for rows.Next() {
		var c column
		if err := rows.Scan(&c.name, &c.kind, &c.fallback, &c.isRequired, &c.keyPlace); err != nil {
			return t, err
		}
		t.columns = append(t.columns, c)
	}
	key := slices.DeleteFunc(slices.Clone(t.columns), func(c column) bool { return c.keyPlace == 0 })
	slices.SortFunc(key, func(a, b column) int { return cmp.Compare(a.keyPlace, b.keyPlace) })
	hasRowidColumn := len(key) == 1 && key[0].kind == "INTEGER"
	if !t.withoutRowid && !hasRowidColumn {
		key = []column{{name: rowid, kind: "INTEGER", fallback: "NULL"}}
		t.columns = append(t.columns, key[0])
	}
	for _, c := range key {
		t.key = append(t.key, quoted(c.name))
	}
	return t, rows.Err()
}

// definition returns a table that reads t's pages, converts no value and needs no index.
// Its last column, surplus, is NULL unless a row is wider than t's.
func (t table) definition() string {
	var parts []string
	for _, c := range t.columns {
		isRowid := !t.withoutRowid && t.key[0] == quoted(c.name)
		switch {
		case c.name == rowid:
		case isRowid:
			parts = append(parts, quoted(c.name)+" INTEGER PRIMARY KEY")
		default:
			parts = append(parts, fmt.Sprintf("%s DEFAULT (%s)", quoted(c.name), c.fallback))
		}
	}
	columns := strings.Join(parts, ", ") + ", surplus"
	if t.withoutRowid {
		return fmt.Sprintf("CREATE TABLE mounted (%s, PRIMARY KEY (%s)) WITHOUT ROWID", columns, strings.Join(t.key, ", "))
	}
	return "CREATE TABLE mounted (" + columns + ")"
}

// query selects the columns of definition, in the key's order or against it.
func (t table) query(direction string) string {
	var names []string
	for _, c := range t.columns {
		names = append(names, quoted(c.name))
	}
	return fmt.Sprintf("SELECT %s, surplus FROM mounted ORDER BY %s %s", strings.Join(names, ", "), strings.Join(t.key, " "+direction+", "), direction)
}

// fits reports whether a row of query has the width and the types of a strict table's.
func (t table) fits(row []any) bool {
	for i, c := range t.columns {
		var kind string
		switch row[i].(type) {
		case nil:
			if c.isRequired {
				return false
			}
			continue
		case int64:
			kind = "INTEGER"
		case string:
			kind = "TEXT"
		case []byte:
			kind = "BLOB"
		}
		if kind != c.kind && c.kind != "ANY" {
			return false
		}
	}
	return row[len(t.columns)] == nil
}

func quoted(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

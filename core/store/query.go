package store

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// Queries is the text of a .sql file in which each statement follows a line "-- name: x".
type Queries string

// Named returns one statement. A wrong name is a bug, so it panics; the bridge recovers.
func (q Queries) Named(name string) string {
	_, rest, ok := strings.Cut(string(q), "-- name: "+name+"\n")
	if !ok {
		panic("no query is named " + name)
	}
	statement, _, _ := strings.Cut(rest, "\n-- name: ")
	return statement
}

// Args holds a statement's named parameters, without their colons. A nil pointer
// is NULL. Slices other than []byte, maps and structs are bound as JSON text.
type Args map[string]any

func (a Args) bind(name string) (any, error) {
	value, ok := a[name]
	if !ok {
		return nil, fmt.Errorf("no value for the parameter :%s", name)
	}
	return Encode(value)
}

// Exec runs a statement and ignores its rows.
func (db *DB) Exec(query string, args Args) error {
	return db.conn.Query(query, args.bind, func([]string, []any) error { return nil })
}

// Each passes every row to visit. If T is a struct, each column fills the exported field of its
// name (last_event fills LastEvent), which must exist; other fields stay zero. Otherwise the row
// is one column. NULL gives the zero value, and JSON text fills a slice, a map or a struct field.
func Each[T any](db *DB, query string, args Args, visit func(T) error) error {
	var row, zero T
	var targets []reflect.Value
	return db.conn.Query(query, args.bind, func(names []string, columns []any) (err error) {
		if targets == nil {
			if targets, err = fields(reflect.ValueOf(&row).Elem(), names); err != nil {
				return err
			}
		}
		row = zero
		for i, column := range columns {
			if err := decode(column, targets[i]); err != nil {
				return fmt.Errorf("the column %s of %T: %w", names[i], row, err)
			}
		}
		return visit(row)
	})
}

// All returns every row, read as by Each. The slice is never nil.
func All[T any](db *DB, query string, args Args) ([]T, error) {
	rows := []T{}
	err := Each(db, query, args, func(row T) error {
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// One returns the row of a query that gives at most one, and whether there was one.
func One[T any](db *DB, query string, args Args) (row T, found bool, err error) {
	err = Each(db, query, args, func(r T) error {
		row, found = r, true
		return nil
	})
	return row, found, err
}

// fields returns where in row each of the named columns goes.
func fields(row reflect.Value, columns []string) ([]reflect.Value, error) {
	if row.Kind() != reflect.Struct {
		if len(columns) != 1 {
			return nil, fmt.Errorf("%d columns do not fit in %s", len(columns), row.Type())
		}
		return []reflect.Value{row}, nil
	}
	indexes := fieldIndexes(row.Type())
	targets := make([]reflect.Value, len(columns))
	for i, column := range columns {
		index, ok := indexes[strings.ReplaceAll(column, "_", "")]
		if !ok {
			return nil, fmt.Errorf("%s has no field for the column %q", row.Type(), column)
		}
		targets[i] = row.FieldByIndex(index)
	}
	return targets, nil
}

// knownTypes holds what fieldIndexes has found, since reflection costs more than a small query.
var knownTypes sync.Map

// fieldIndexes returns a struct's exported fields, those of embedded structs too, by their names in lower case.
func fieldIndexes(t reflect.Type) map[string][]int {
	if known, ok := knownTypes.Load(t); ok {
		return known.(map[string][]int)
	}
	indexes := map[string][]int{}
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() && !field.Anonymous {
			indexes[strings.ToLower(field.Name)] = field.Index
		}
	}
	knownTypes.Store(t, indexes)
	return indexes
}

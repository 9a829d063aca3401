package store

import (
	"fmt"
	"reflect"
	"strings"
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
	return db.conn.Query(query, args.bind, func([]any) error { return nil })
}

// Each passes every row to visit. If T is a struct, columns fill its exported
// fields in order (those of embedded structs too), and later fields stay zero.
// Otherwise the row is one column. NULL gives the zero value, and JSON text
// fills a slice, a map or a struct field.
func Each[T any](db *DB, query string, args Args, visit func(T) error) error {
	var row, zero T
	targets := fields(reflect.ValueOf(&row).Elem())
	return db.conn.Query(query, args.bind, func(columns []any) error {
		if len(columns) > len(targets) {
			return fmt.Errorf("%d columns do not fit in %T", len(columns), row)
		}
		row = zero
		for i, column := range columns {
			if err := decode(column, targets[i]); err != nil {
				return fmt.Errorf("column %d of %T: %w", i+1, row, err)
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

func fields(v reflect.Value) []reflect.Value {
	if v.Kind() != reflect.Struct {
		return []reflect.Value{v}
	}
	var all []reflect.Value
	for i := range v.NumField() {
		switch f := v.Type().Field(i); {
		case f.Anonymous:
			all = append(all, fields(v.Field(i))...)
		case f.IsExported():
			all = append(all, v.Field(i))
		}
	}
	return all
}

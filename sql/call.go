package eccsql

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/mattn/go-sqlite3"

	"ecc/core/event/failure"
	"ecc/core/store"
	"ecc/internal/project"
	"ecc/internal/refusal"
	"ecc/sql/bridge"
)

// Options is a function's options argument. Empty text, empty lists, false and
// nil are left out, so a front-end can pass its flags as they are.
type Options map[string]any

// String returns the options as JSON.
func (o Options) String() string {
	given := map[string]json.RawMessage{}
	for key, value := range o {
		encoded, _ := json.Marshal(value) // What cannot be encoded is empty, and is left out.
		switch string(encoded) {
		case "", `""`, "[]", "false", "null":
		default:
			given[key] = encoded
		}
	}
	encoded, _ := json.Marshal(given)
	return string(encoded)
}

// Text returns the one value that a query selects; NULL is "".
func Text(ctx context.Context, db *sql.DB, query string, args ...any) (string, error) {
	var value sql.NullString
	err := db.QueryRowContext(ctx, query, args...).Scan(&value)
	return value.String, err
}

// IsRefusal reports whether a query failed with one of ecc's own codes.
func IsRefusal(err error, code refusal.Code) bool {
	cause, _ := errors.AsType[sqlite3.Error](err)
	return int(cause.ExtendedCode) == int(code)
}

// Rows returns a query's column names and rows.
func Rows(ctx context.Context, db *sql.DB, query string, args ...any) (columns []string, rows [][]any, err error) {
	cursor, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, nil, err
	}
	defer cursor.Close()
	if columns, err = cursor.Columns(); err != nil {
		return nil, nil, err
	}
	for cursor.Next() {
		row, targets := make([]any, len(columns)), make([]any, len(columns))
		for i := range row {
			targets[i] = &row[i]
		}
		if err := cursor.Scan(targets...); err != nil {
			return nil, nil, err
		}
		rows = append(rows, row)
	}
	return columns, rows, cursor.Err()
}

// LogFailure records a failure that nobody is there to see, such as a hook's,
// where ecc_status and the next brief show it. It needs no database.
func LogFailure(p *project.Project, step string, cause error) error {
	return failure.Log(p, store.At(time.Now()), step, cause)
}

// Objects returns rows as maps from column name to value. The slice is never nil.
func Objects(columns []string, rows [][]any) []map[string]any {
	objects := make([]map[string]any, len(rows))
	for i, row := range rows {
		objects[i] = map[string]any{}
		for j, column := range columns {
			objects[i][column] = row[j]
		}
	}
	return objects
}

// Statements splits a script where SQLite would, since database/sql runs one statement at a time.
func Statements(script string) []string {
	var statements []string
	for start, end := 0, 0; end <= len(script); end++ {
		if end < len(script) && (script[end] != ';' || !bridge.IsComplete(script[start:end+1])) {
			continue
		}
		// After a finished statement, only blanks and comments leave it finished.
		if statement := script[start:end]; !bridge.IsComplete(";" + statement) {
			statements = append(statements, statement)
		}
		start = end + 1
	}
	return statements
}

// Package store is how the memory logic reaches SQLite. Start at DB, one SQL
// call's view of the database, and at DB.Write, the only way to change it.
package store

import "errors"

// Conn is all that ecc needs of a SQLite connection. Values are nil, int64,
// float64, string or []byte.
type Conn interface {
	// Query runs one statement. It asks bind for each named parameter, and
	// passes each result row to row with its columns' names. It must not keep the slices.
	Query(sql string, bind func(name string) (any, error), row func(names []string, columns []any) error) error
	// Script runs statements that take no parameters.
	Script(sql string) error
	// InTransaction reports whether a transaction is open.
	InTransaction() bool
	// InWritingStatement reports whether a statement that writes is running.
	InWritingStatement() bool
	// Apart runs statements that SQLite refuses inside a function, such as VACUUM, on a
	// second connection to the file. It fails if this connection is reading.
	Apart(sql string) error
	// Filename is the main database's absolute path, or "" if it has no file.
	Filename() string
}

// Primary result codes that ecc acts on.
const (
	CodeError     = 1
	CodeBusy      = 5
	CodeLocked    = 6
	CodeInterrupt = 9
)

// Error is a failure inside SQLite. Its code reaches the caller of the SQL function.
type Error struct {
	Code    int // extended result code
	Message string
}

func (e *Error) Error() string { return e.Message }

// Code returns the primary SQLite code that err wraps, or 0.
func Code(err error) int {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code & 0xff
	}
	return 0
}

// IsBusy reports whether err means that another connection holds the lock.
func IsBusy(err error) bool { return Code(err) == CodeBusy || Code(err) == CodeLocked }

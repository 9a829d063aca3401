// Package refusal gives a code to the errors that a caller of the SQL functions has to tell apart.
package refusal

import "errors"

// A Code reaches the caller as an extended result code of SQLITE_ERROR, far above SQLite's own.
type Code int

// The codes. docs/sql.md lists them.
const (
	NoSession   Code = 0x4001 // no session has the id
	UnknownType Code = 0x4101 // a note's type is none that ecc knows
	NewerFormat Code = 0x4201 // a later release wrote the database
	BadSchema   Code = 0x4301 // ecc_status cannot read a table of ecc's own
)

type coded struct {
	error
	code Code
}

func (c coded) Unwrap() error { return c.error }

// Mark gives an error the code. It returns nil for nil.
func (c Code) Mark(err error) error {
	if err == nil {
		return nil
	}
	return coded{err, c}
}

// Of returns the code that an error was marked with, or 0.
func Of(err error) Code {
	marked, _ := errors.AsType[coded](err)
	return marked.code
}

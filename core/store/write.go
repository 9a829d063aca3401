package store

import (
	"errors"
	"fmt"
)

// ErrInWritingStatement is why INSERT … SELECT ecc_capture(…) fails: SQLite
// refuses savepoints there, so the call could not be undone.
var ErrInWritingStatement = errors.New("cannot write from inside INSERT, UPDATE, DELETE or CREATE (call it in a plain SELECT)")

// A scope is the statements that open, keep and undo one write.
type scope struct{ open, keep, undo string }

var (
	transaction = scope{"BEGIN IMMEDIATE", "COMMIT", "ROLLBACK"}
	savepoint   = scope{"SAVEPOINT ecc", "RELEASE ecc", "ROLLBACK TO ecc; RELEASE ecc"}
)

// Write runs change atomically. It takes the write lock before the first read,
// since SQLite waits for a lock only then, and creates or migrates the schema.
// Inside a transaction, the caller's or an outer Write's, it is a savepoint.
// An error or a panic undoes everything.
func (db *DB) Write(change func() error) (err error) {
	if !db.writing && db.conn.InWritingStatement() {
		return ErrInWritingStatement
	}
	s := transaction
	if db.conn.InTransaction() {
		s = savepoint
	}
	if err := db.Exec(s.open, nil); err != nil {
		return fmt.Errorf("take the write lock: %w", err)
	}
	outer, kept := db.writing, false
	defer func() {
		db.writing = outer
		if !kept {
			db.undo(s)
		}
	}()
	db.writing = true
	if !outer {
		if err := db.prepare(s); err != nil {
			return err
		}
	}
	if err := change(); err != nil {
		return err
	}
	if err := db.Exec(s.keep, nil); err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	kept = true
	return nil
}

// prepare makes sure of the lock and of the format, which another process may
// have changed since this call last looked.
func (db *DB) prepare(s scope) error {
	if s == savepoint {
		// Without a schema this is a plain error, and creating one takes the lock.
		if err := db.Exec(queries.Named("lock"), nil); err != nil && Code(err) != CodeError {
			return fmt.Errorf("take the write lock: %w", err)
		}
	}
	return db.migrate()
}

func (db *DB) undo(s scope) {
	db.current = false
	if !db.conn.InTransaction() || Code(db.conn.Script(s.undo)) != CodeInterrupt {
		return
	}
	// After sqlite3_interrupt not even ROLLBACK runs. But interrupting a statement
	// that writes makes SQLite roll back, and one of these two is already prepared.
	_ = db.Exec(transaction.open, nil)
	_ = db.Exec(queries.Named("lock"), nil)
}

// Alone returns an error if the caller has a transaction open. Work that cannot
// be rolled back, such as writing a note's file, asks this first.
func (db *DB) Alone() error {
	switch {
	case db.writing:
		return nil
	case db.conn.InWritingStatement():
		return ErrInWritingStatement
	case db.conn.InTransaction():
		return errors.New("cannot run inside a transaction, because it cannot be rolled back (COMMIT first)")
	}
	return nil
}

// InTransaction reports whether what this call has written could still be rolled back.
func (db *DB) InTransaction() bool { return db.conn.InTransaction() }

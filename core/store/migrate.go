package store

import (
	"fmt"

	"ecc"

	"ecc/internal/refusal"
)

// RedactionKey holds the number of the redaction rules that all stored text has been through. Format 1 has none.
const RedactionKey = "redaction_rules"

// migrations[i] takes a database from format i+1 to format i+2. A change to
// schema.sql after a release appends one, and adds a fixture to tests/testdata/formats.
var migrations = []func(*DB) error{
	func(db *DB) error { return db.conn.Script(ecc.ToFormat2) },
}

// Format is the version of the schema that this build reads and writes.
func Format() int { return len(migrations) + 1 }

// Ready reports whether there is anything to read: it is false until the first
// write. It migrates an older format, and refuses a newer one.
func (db *DB) Ready() (bool, error) {
	if db.current {
		return true, nil
	}
	format, err := db.storedFormat()
	if err != nil || format == 0 {
		return false, err
	}
	if format < Format() {
		err = db.Write(func() error { return nil })
	}
	db.current = err == nil
	return db.current, err
}

// storedFormat returns 0 for a database without ecc's schema.
func (db *DB) storedFormat() (int, error) {
	exists, _, err := One[bool](db, queries.Named("has-schema"), nil)
	if err != nil {
		return 0, err
	}
	if !exists {
		return 0, db.refuseAttached()
	}
	format, err := Meta[int](db, "format")
	if err == nil && format > Format() {
		err = fmt.Errorf("the database has format %d, and this ecc knows only up to format %d (upgrade ecc)", format, Format())
		err = refusal.NewerFormat.Mark(err)
	}
	return format, err
}

// refuseAttached returns an error if the memory is in an attached database. The functions work on
// main, where they would find nothing, or begin a second memory that hides the first.
func (db *DB) refuseAttached() error {
	schema, found, err := One[string](db, queries.Named("attached-memory"), nil)
	if found {
		return fmt.Errorf("ecc's tables are in the attached database %q, and its functions work only on main "+
			"(open that file, and attach the others to it)", schema)
	}
	return err
}

// migrate runs inside Write, so a failure or a kill leaves the old format whole.
func (db *DB) migrate() error {
	format, err := db.storedFormat()
	if err != nil {
		return err
	}
	if format != Format() {
		if err := db.upgrade(format); err != nil {
			return err
		}
	}
	db.current = true
	return nil
}

func (db *DB) upgrade(from int) error {
	if from == 0 {
		if err := db.conn.Script(ecc.Schema); err != nil {
			return fmt.Errorf("create the schema: %w", err)
		}
		if err := db.SetMeta(RedactionKey, ecc.RedactionRules); err != nil {
			return err
		}
		from = Format()
	}
	for ; from < Format(); from++ {
		if err := migrations[from-1](db); err != nil {
			return fmt.Errorf("migrate from format %d: %w", from, err)
		}
	}
	return db.SetMeta("format", Format())
}

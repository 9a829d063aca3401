package eccsql

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"

	"github.com/mattn/go-sqlite3"

	"ecc/core/store"
)

//go:embed reconcile.sql
var queries store.Queries

const (
	mergeBatch = 500
	// maxHurriedEvents is what a hook can merge well within its deadline.
	maxHurriedEvents = 1000
)

// A summary is enough of a database to tell whether another is a copy of it.
type summary struct {
	records                int
	firstEvent, firstEntry string
}

func summarize(ctx context.Context, db *sql.DB) (s summary, err error) {
	if _, err := Text(ctx, db, "SELECT ecc_capture('[]')"); err != nil { // It creates or migrates the schema.
		return s, err
	}
	return s, db.QueryRowContext(ctx, queries.Named("summary")).Scan(&s.records, &s.firstEvent, &s.firstEntry)
}

func (s summary) beganAs(other summary) bool {
	sameEvent := s.firstEvent != "" && s.firstEvent == other.firstEvent
	sameEntry := s.firstEntry != "" && s.firstEntry == other.firstEntry
	return sameEvent || sameEntry
}

// reconcile reports whether the database that arrived is to replace the project's own.
// Unless it is a copy of that one, the one that stays gets the other's records.
func reconcile(arrivedPath, ownPath string, isHurried bool) (prevails bool, err error) {
	ctx := context.Background()
	arrived, own := Open(arrivedPath, DefaultWait), Open(ownPath, DefaultWait)
	defer arrived.Close()
	defer own.Close()
	theirs, err := summarize(ctx, arrived)
	if err != nil {
		return false, err
	}
	ours, err := summarize(ctx, own)
	cause, _ := errors.AsType[sqlite3.Error](err)
	switch {
	case cause.Code == sqlite3.ErrCorrupt, cause.Code == sqlite3.ErrNotADB:
		return true, nil // That is when a backup is restored.
	case err != nil:
		return false, err
	case theirs.beganAs(ours):
		return true, nil
	case isHurried && min(theirs.records, ours.records) > maxHurriedEvents:
		return false, errUnderway
	case theirs.records > ours.records:
		return true, merge(ctx, own, arrived)
	}
	return false, merge(ctx, arrived, own)
}

// merge gives into the events and the proposals that it lacks. Approved notes are in their files.
// Doing it twice, as after a kill, adds nothing.
func merge(ctx context.Context, from, into *sql.DB) error {
	forgotten, err := Text(ctx, from, queries.Named("forgotten"))
	if err != nil {
		return err
	}
	if _, err := into.ExecContext(ctx, queries.Named("keep-forgotten"), forgotten); err != nil {
		return err
	}
	for last := int64(0); ; {
		var events string
		if err := from.QueryRowContext(ctx, queries.Named("events"), last, mergeBatch).Scan(&last, &events); err != nil {
			return fmt.Errorf("read the events: %w", err)
		}
		if last == 0 {
			break
		}
		if err := addMissing(ctx, into, "missing-events", "SELECT ecc_capture(?)", events); err != nil {
			return fmt.Errorf("merge the events: %w", err)
		}
	}
	notes, err := Text(ctx, from, "SELECT ecc_export()")
	if err == nil {
		err = addMissing(ctx, into, "missing-notes", "SELECT ecc_import(?)", notes)
	}
	if err != nil {
		return fmt.Errorf("merge the proposals: %w", err)
	}
	return nil
}

// addMissing reads and writes in two statements, since SQLite does not wait for a lock after a read.
func addMissing(ctx context.Context, db *sql.DB, filter, add, records string) error {
	missing, err := Text(ctx, db, queries.Named(filter), records)
	if err == nil {
		_, err = Text(ctx, db, add, missing)
	}
	return err
}

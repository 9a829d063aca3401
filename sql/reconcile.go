package eccsql

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"

	"github.com/mattn/go-sqlite3"
)

// maxHurriedEvents is what a hook can merge well within its deadline.
const maxHurriedEvents = 1000

//go:embed reconcile.sql
var summaryQuery string

// A summary is enough of a database to tell whether another is a copy of it.
type summary struct {
	records                int
	firstEvent, firstEntry string
}

func summarize(ctx context.Context, db *sql.DB) (s summary, err error) {
	if _, err := Text(ctx, db, "SELECT ecc_capture('[]')"); err != nil { // It creates or migrates the schema.
		return s, err
	}
	return s, db.QueryRowContext(ctx, summaryQuery).Scan(&s.records, &s.firstEvent, &s.firstEntry)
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
		_, err = Merge(ctx, own, arrived, nil)
		return true, err
	}
	_, err = Merge(ctx, arrived, own, nil)
	return false, err
}

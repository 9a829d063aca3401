package store

import (
	"errors"
	"fmt"
)

const scrubKey = "scrub_due"

// OweScrub records that deleted text may be in the file until an Erase has finished. Call it inside Write.
func (db *DB) OweScrub() error { return db.SetMeta(scrubKey, 1) }

// IsScrubDue reports whether no Erase has finished since OweScrub.
func (db *DB) IsScrubDue() (bool, error) { return Meta[bool](db, scrubKey) }

// Erase is Write for a change whose deleted text must stay in no byte of the file
// or its log. If the change was committed but that could not be made sure of, the
// reason is returned as lingering.
func (db *DB) Erase(change func() error) (lingering, err error) {
	if err := db.Alone(); err != nil {
		return nil, err
	}
	before, _, err := One[int](db, "PRAGMA main.secure_delete", nil)
	if err != nil {
		return nil, err
	}
	if err := db.Exec("PRAGMA main.secure_delete = ON", nil); err != nil {
		return nil, err
	}
	err = change()
	_ = db.Exec("PRAGMA main.secure_delete = "+[]string{"OFF", "ON", "FAST"}[before], nil) // Left on, it is only slower.
	if err != nil || db.Filename() == "" {
		return nil, err
	}
	if lingering := db.scrub(); lingering != nil {
		return lingering, nil
	}
	if due, _ := db.IsScrubDue(); due {
		_ = db.Write(func() error { return db.SetMeta(scrubKey, 0) }) // At worst it is scrubbed again.
	}
	return nil, nil
}

// scrub rewrites the file, since pages that earlier writes freed may hold copies, and empties the log.
func (db *DB) scrub() error {
	// VACUUM renumbers the rowids of some tables, which is not ecc's to do to a user's.
	isShared, _, err := One[bool](db, queries.Named("is-shared"), nil)
	if err == nil && (!isShared || db.Project() != nil) {
		isShared, err = false, db.conn.Apart("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
	}
	if err != nil {
		return fmt.Errorf("compact the file: %w", err)
	}
	busy, _, err := One[struct{ Busy, Log, Checkpointed int }](db, "PRAGMA main.wal_checkpoint(TRUNCATE)", nil)
	switch {
	case err != nil:
		return fmt.Errorf("empty the log: %w", err)
	case busy.Busy != 0:
		return errors.New("another connection is still reading the log")
	case isShared:
		return errors.New("the file has tables that are not ecc's, so ecc did not compact it")
	}
	return nil
}

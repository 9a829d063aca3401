package eccsql

import (
	"errors"
	"time"

	"github.com/mattn/go-sqlite3"

	"ecc/core/event"
	"ecc/core/store"
	"ecc/internal/project"
)

// IsBusy reports whether err means that another process holds a lock.
func IsBusy(err error) bool {
	cause, ok := errors.AsType[sqlite3.Error](err)
	return ok && cause.Code == sqlite3.ErrBusy
}

// Event is an event as ecc_capture takes it.
type Event = event.Input

// Spool leaves events for a later capture, as ecc_capture does with deferred ones. It is for a
// caller that cannot open the database, as while that is being moved, or whose text is very long.
func Spool(p *project.Project, events []Event) error {
	return event.Spool(p, events, store.At(time.Now()))
}

package eccsql

import (
	"encoding/json"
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

// Spool leaves a JSON array of events for a later capture, as ecc_capture does with deferred
// ones. It is for a caller that cannot even open the database, as while that is being moved.
func Spool(p *project.Project, events []byte) error {
	var inputs []event.Input
	if err := json.Unmarshal(events, &inputs); err != nil {
		return err
	}
	return event.Spool(p, inputs, store.At(time.Now()))
}

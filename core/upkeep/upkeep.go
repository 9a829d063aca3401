// Package upkeep holds the jobs that keep the other rooms in step with each other: what follows a turn's end,
// and what follows a change to the note files. Erasing is in erase, and the state of it all in status.
package upkeep

import (
	"ecc/core/event"
	"ecc/core/handoff"
	"ecc/core/handoff/synthesis"
	"ecc/core/note/checkout"
	"ecc/core/note/curate"
	"ecc/core/note/review"
	"ecc/core/note/working"
	"ecc/core/store"
	"ecc/core/store/option"
	"ecc/core/upkeep/erase"
	"ecc/core/upkeep/rewind"
)

// Synthesize brings a session's handoff up to date, and with it the proposals and the working memory.
func Synthesize(db *store.DB, session string, o synthesis.Options) (handoff.Handoff, error) {
	h, choices, err := synthesis.Synthesize(db, session, o)
	if err != nil {
		return h, err
	}
	if err = review.Propose(db, h, choices, o.Root); err == nil {
		err = review.ProposeLasting(db, o.Root, bool(o.Quick))
	}
	working.Refresh(db)
	return h, err
}

// Capture stores events. If a call that has just ended could have changed a note's file, the files are read
// at once, so that the change is known as the assistant's before anything else touches it.
func Capture(db *store.DB, inputs []event.Input) ([]*string, error) {
	ids, added, err := event.Capture(db, inputs, rewind.Settle)
	if err != nil || len(inputs) == 0 || db.Project() == nil || db.Alone() != nil {
		return ids, err
	}
	last := inputs[len(inputs)-1]
	if isHistory := !bool(last.Defer) && last.Time != 0; isHistory {
		return ids, nil
	}
	_ = checkout.Notice(db, last.Root, added) // The events are safe, and the next sync tries again.
	return ids, nil
}

// SyncOptions are those of ecc_sync.
type SyncOptions struct {
	Root  string      `json:"root"`
	Quick option.Flag `json:"quick"`
}

// Sync reads the note files into the database. A quick sync that cannot have the lock reports nothing and
// is no error: the brief that follows it matters more than its news, which the next one brings.
func Sync(db *store.DB, o SyncOptions) (*checkout.Report, error) {
	quick := bool(o.Quick)
	depth := checkout.Full
	if quick {
		depth = checkout.Brief
	}
	report, err := checkout.Sync(db, o.Root, depth)
	if quick && store.IsBusy(err) {
		return nil, nil
	}
	if err != nil {
		return report, err
	}
	if err := curate.CompareArrived(db, o.Root, !quick); err != nil && !store.IsBusy(err) {
		return report, err
	}
	changes := len(report.Added) + len(report.Changed) + len(report.Removed)
	if !quick || changes > 0 {
		working.Refresh(db)
	}
	if quick {
		return report, nil
	}
	return report, erase.Finish(db)
}

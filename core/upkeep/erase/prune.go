package erase

import (
	"cmp"
	"math"

	"ecc/core/handoff"
	"ecc/core/note/working"
	"ecc/core/recall/when"
	"ecc/core/store"
	"ecc/core/store/option"
)

// PruneOptions are those of ecc_prune.
type PruneOptions struct {
	// Before is a time as recall takes it. Without it the user's retention applies, if there is one.
	Before string      `json:"before"`
	Limit  *int        `json:"limit"` // the most events to delete, oldest first
	DryRun option.Flag `json:"dry_run"`
	Now    store.Time  `json:"now"`
}

// Pruned says what Prune deleted. Before is absent if nothing set a time.
type Pruned struct {
	Events int        `json:"events"`
	Before store.Time `json:"before,omitzero"`
}

// Prune deletes old events, and the handoffs of sessions that have none left. It never touches a note.
func Prune(db *store.DB, o PruneOptions) (result Pruned, err error) {
	limit := *cmp.Or(o.Limit, new(math.MaxInt32))
	if err := option.Between("limit", limit, 1, math.MaxInt32); err != nil {
		return result, err
	}
	db.Now = cmp.Or(o.Now, db.Now)
	if o.Before != "" {
		span, err := when.Range(db, "", o.Before, "", db.Now)
		if err != nil {
			return result, err
		}
		result.Before = span.Before
	} else if days := db.Config().RetentionDays; days > 0 {
		result.Before = store.At(db.Now.Go().AddDate(0, 0, -days))
	}
	if ready, err := db.Ready(); !ready || result.Before == 0 {
		return result, err
	}
	old := func() ([]int64, error) {
		seqs, err := store.All[int64](db, queries.Named("old-events"), store.Args{"before": result.Before, "limit": limit})
		result.Events = len(seqs)
		return seqs, err
	}
	if _, err := old(); err != nil || result.Events == 0 || bool(o.DryRun) {
		return result, err
	}
	err = db.Write(func() error {
		seqs, err := old() // Again, now that no other process can prune.
		if err != nil {
			return err
		}
		_, gone, err := removeEvents(db, seqs)
		if err != nil {
			return err
		}
		return handoff.Drop(db, gone...)
	})
	if err == nil {
		working.Refresh(db)
	}
	return result, err
}

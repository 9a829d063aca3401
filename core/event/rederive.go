package event

import "ecc/core/store"

// Rederive makes the sessions' rows again, adds every event to the graph and to a search index
// that was cleared, and counts the events. Call it inside Write.
func Rederive(db *store.DB) (count int, err error) {
	// If the last events were lost, their seqs must still not be given again.
	if err := db.Exec(queries.Named("keep-session-seqs"), nil); err != nil {
		return 0, err
	}
	sessions, err := store.All[struct {
		ID      string
		Arrived store.Time
	}](db, queries.Named("clear-sessions"), nil)
	if err != nil {
		return 0, err
	}
	arrived := map[string]store.Time{}
	for _, s := range sessions {
		arrived[s.ID] = s.Arrived
	}
	for last := int64(0); ; {
		events, err := store.All[Event](db, queries.Named("batch-after"), store.Args{"seq": last})
		if len(events) == 0 {
			return count, err
		}
		for _, e := range events {
			if err := derive(db, e, arrived[e.Session]); err != nil {
				return count, err
			}
			last = e.Seq
		}
		count += len(events)
	}
}

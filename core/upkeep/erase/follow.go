package erase

import (
	"errors"
	"slices"

	"ecc/core/event"
	"ecc/core/event/forgotten"
	"ecc/core/index/lexical"
	"ecc/core/note/curate"
	"ecc/core/store"
)

// Follow erases here what a person erased in another database. It adds no digests of its
// own, so that every database ends with the same ones. Following twice changes nothing.
func Follow(db *store.DB, theirs forgotten.Erasures, root string) (Forgotten, error) {
	result := Forgotten{Kept: []string{}}
	news, err := forgotten.News(db, theirs)
	if err != nil || len(news) == 0 {
		return result, err
	}
	lingering, err := db.Erase(func() error {
		if err := drainSpool(db); err != nil {
			return err
		}
		return db.Write(func() error {
			if err := forgotten.Merge(db, theirs); err != nil {
				return err
			}
			return result.follow(db, news, root)
		})
	})
	result.warn(lingering)
	return result, err
}

func (f *Forgotten) follow(db *store.DB, news []string, root string) error {
	every, err := store.All[int64](db, queries.Named("every-event"), nil)
	if err != nil {
		return err
	}
	seqs, events, err := erasedAmong(db, every)
	if err != nil {
		return err
	}
	notes, err := erasedNotes(db, news)
	if err != nil {
		return err
	}
	resting, err := f.forgetEvents(db, seqs)
	if err != nil {
		return err
	}
	notes = slices.Compact(slices.Sorted(slices.Values(append(notes, resting...))))
	f.Kept = slices.DeleteFunc(f.Kept, func(id string) bool { return slices.Contains(notes, id) })
	f.Events, f.Notes = len(seqs), len(notes)
	ids := forgotten.Erasures{}
	for _, id := range slices.Concat(events, notes) {
		ids[id] = 0
	}
	for _, id := range notes {
		if err := curate.Erase(db, id, root); err != nil {
			return err
		}
	}
	err = errors.Join(
		forgotten.Merge(db, ids), db.Exec(queries.Named("drop-changes"), store.Args{"ids": news}),
		lexical.Purge(db), db.OweScrub(), removeLeftovers(db, ""),
	)
	f.SetAside = setAside(db)
	return err
}

// erasedAmong returns those of the events that the record of erasures covers.
func erasedAmong(db *store.DB, among []int64) (seqs []int64, ids []string, err error) {
	for part := range slices.Chunk(among, batch) {
		events, err := event.Load(db, part)
		if err != nil {
			return nil, nil, err
		}
		for _, e := range events {
			isErased, err := e.IsErased(db)
			if err != nil {
				return nil, nil, err
			}
			if isErased {
				seqs = append(seqs, e.Seq)
				ids = append(ids, e.ID)
			}
		}
	}
	return seqs, ids, nil
}

// erasedNotes names an approved note only if its erasure is news, since Git may have restored its file after an older one.
func erasedNotes(db *store.DB, news []string) ([]string, error) {
	erased, err := store.All[string](db, queries.Named("named-notes"), store.Args{"ids": news})
	if err == nil {
		err = curate.Track(db)
	}
	if err != nil {
		return nil, err
	}
	ids, err := store.All[string](db, queries.Named("proposals"), nil)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		p, err := curate.LoadProposal(db, id)
		if err != nil {
			return nil, err
		}
		isErased, err := p.IsErased(db)
		if err != nil {
			return nil, err
		}
		if isErased {
			erased = append(erased, id)
		}
	}
	return erased, nil
}

package exchange

import (
	"errors"

	"ecc/core/event"
	"ecc/core/event/forgotten"
	"ecc/core/note"
	"ecc/core/note/curate"
	"ecc/core/note/working"
	"ecc/core/store"
	"ecc/core/store/option"
	"ecc/core/upkeep/erase"
	"ecc/core/upkeep/rewind"
)

// Options are those of ecc_merge.
type Options struct {
	// Name is the pack's on the remote. What a named pack brings is not packed again.
	Name   string      `json:"name"`
	Root   string      `json:"root"`
	DryRun option.Flag `json:"dry_run"` // only check the pack
}

// Merged counts what a pack brought.
type Merged struct {
	Events    int `json:"events"`
	Proposals int `json:"proposals"` // new ones, of notes and of changes to notes
	Updated   int `json:"updated"`   // proposals that were changed or settled elsewhere
	Known     int `json:"known"`
	Skipped   int `json:"skipped"` // erased, or older than the user's retention
	// Erased is what went from this database, because it was erased in the other.
	Erased *erase.Forgotten `json:"erased,omitempty"`
}

// Merge adds what a pack has and this database lacks, and erases what the pack says was erased.
// The records go through today's redaction. One that cannot be read is an error, and nothing is changed.
func Merge(db *store.DB, p Pack, o Options) (Merged, error) {
	m := merger{db: db, pack: o.Name}
	p, err := p.clean()
	if err != nil || o.DryRun {
		return m.Merged, err
	}
	if err := p.redactEvents(db); err != nil {
		return m.Merged, err
	}
	if len(p.Erased) > 0 {
		if err := db.Write(func() error { return nil }); err != nil { // A new database gets its tables.
			return m.Merged, err
		}
		erased, err := erase.Follow(db, p.Erased, o.Root)
		if err != nil {
			return m.Merged, err
		}
		m.Erased = &erased
	}
	err = db.Write(func() error {
		return errors.Join(m.events(p), m.proposals(p), m.changes(p), recordItems(db, m.pack, erasureItem, p.Erased))
	})
	if err == nil {
		working.Refresh(db)
	}
	return m.Merged, err
}

// clean returns a copy of the pack, checked. Redacting its events is most of the work, and is left to redactEvents.
func (p Pack) clean() (_ Pack, err error) {
	clean := Pack{Format: p.Format, Erased: p.Erased}
	for _, portable := range p.Events {
		e, err := portable.Checked()
		if err != nil {
			return p, err
		}
		clean.Events = append(clean.Events, e.Portable())
	}
	for _, proposal := range p.Proposals {
		if proposal, err = proposal.Clean(); err != nil {
			return p, err
		}
		clean.Proposals = append(clean.Proposals, proposal)
	}
	for _, change := range p.Changes {
		if change, err = curate.CleanChange(change); err != nil {
			return p, err
		}
		clean.Changes = append(clean.Changes, change)
	}
	return clean, nil
}

func (p Pack) redactEvents(db *store.DB) error {
	redactor, err := event.NewRedactor(db, nil)
	if err != nil {
		return err
	}
	for i, e := range p.Events {
		p.Events[i].Event = redactor.Foreign(e.Event)
	}
	return nil
}

type merger struct {
	Merged
	db   *store.DB
	pack string
}

func (m *merger) events(p Pack) error {
	days := m.db.Config().RetentionDays
	oldest := store.At(m.db.Now.Go().AddDate(0, 0, -days))
	var events []event.Event
	for _, e := range p.Events {
		if days > 0 && e.Time < oldest {
			m.Skipped++
		} else {
			events = append(events, e.Event)
		}
	}
	received, err := event.Receive(m.db, events, rewind.Settle)
	m.Events = received.Added()
	m.Known += received.Known
	m.Skipped += received.Erased
	if err != nil || m.pack == "" {
		return err
	}
	_, err = recordPack(m.db, m.pack, span{received.First, received.Last})
	return errors.Join(err, recordItems(m.db, m.pack, rewindItem, p.rewinds()))
}

func (m *merger) proposals(p Pack) error {
	if len(p.Proposals) == 0 {
		return nil
	}
	if err := curate.Track(m.db); err != nil {
		return err
	}
	versions := map[string]int64{}
	for _, proposal := range p.Proposals {
		isGone, err := m.isGone(proposal)
		if err != nil {
			return err
		}
		if isGone {
			m.Skipped++
			continue
		}
		n, effect, err := proposal.Merge(m.db)
		if err != nil {
			return err
		}
		if m.count(effect); effect != curate.Outdone {
			versions[n.ID] = int64(n.Revision)
		}
	}
	return recordItems(m.db, m.pack, proposalItem, versions)
}

// isGone reports whether a proposal was erased, or rests only on what a rewind took back.
func (m *merger) isGone(p curate.Proposal) (bool, error) {
	if isErased, err := p.IsErased(m.db); isErased || err != nil || p.Status != note.Proposed {
		return isErased, err
	}
	isUnfounded, _, err := store.One[bool](m.db, queries.Named("are-taken-back"), store.Args{"events": p.Events})
	return isUnfounded, err
}

func (m *merger) changes(p Pack) error {
	versions := map[string]int64{}
	for _, c := range p.Changes {
		isErased, err := forgotten.Has(m.db, c.Note)
		if err != nil {
			return err
		}
		if isErased {
			m.Skipped++
			continue
		}
		effect, err := curate.MergeChange(m.db, c)
		if err != nil {
			return err
		}
		m.count(effect)
		versions[c.ID] = changeVersion(c)
	}
	return recordItems(m.db, m.pack, changeItem, versions)
}

func (m *merger) count(effect curate.Effect) {
	switch effect {
	case curate.Added:
		m.Proposals++
	case curate.Updated:
		m.Updated++
	case curate.Same, curate.Outdone:
		m.Known++
	}
}

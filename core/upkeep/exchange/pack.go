// Package exchange moves history from one database to another, in packs. Start at Next, which
// makes one, and at Merge, which takes one in. Sift takes out of a pack what has since been erased.
//
// Merging is the same in any order and any number of times. An event is known by its id, a proposal by
// its id or its origin, and an erasure beats both. Nothing here knows how packs travel.
package exchange

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"ecc/core/event"
	"ecc/core/event/forgotten"
	"ecc/core/note"
	"ecc/core/note/curate"
	"ecc/core/store"
)

//go:embed exchange.sql
var queries store.Queries

const (
	formatName = "ecc-history/"
	// format changes with anything that an older ecc would lose or misread. Every later release must read it.
	format = formatName + "1"
)

// A pack is merged in one transaction, so these keep hooks from waiting long for the lock.
const (
	maxRecords = 1000
	maxBytes   = 4 << 20
	// maxErasures is higher, since each pack of them has the database rewritten.
	maxErasures = 500_000
)

// The kinds of record in ecc_pack_item.
const (
	erasureItem  = "erasure"
	rewindItem   = "rewind"
	proposalItem = "proposal"
	changeItem   = "change"
)

// A Pack is a part of a database's history.
type Pack struct {
	Format    string             `json:"format"`
	Erased    forgotten.Erasures `json:"erased,omitempty"`
	Events    []event.Portable   `json:"events,omitempty"`
	Proposals []curate.Proposal  `json:"proposals,omitempty"`
	Changes   []note.Change      `json:"changes,omitempty"`
}

// Parse reads a pack's JSON.
func Parse(source string) (Pack, error) {
	var p Pack
	err := json.Unmarshal([]byte(source), &p)
	switch {
	case p.Format != format && strings.HasPrefix(p.Format, formatName):
		return p, fmt.Errorf("the pack has the format %.40q, and this ecc knows only %q (upgrade ecc)", p.Format, format)
	case err != nil:
		return p, fmt.Errorf("the pack is damaged: %w", err)
	case p.Format != format:
		return p, errors.New("this is no pack of history (give what ecc_pack returned)")
	}
	return p, nil
}

// A span is the events from one seq to another. It is empty if Last is below First.
type span struct{ First, Last int64 }

var noEvents = span{0, -1}

// Next returns history that is in no pack yet, or nil if there is none, and records it as being in the pack of this name.
// Unless held is nil, the packs that it does not name are taken as lost, and what they had is packed again.
func Next(db *store.DB, name string, held []string) (next *Pack, err error) {
	err = db.Write(func() error {
		if err := dropLost(db, held); err != nil {
			return err
		}
		b := builder{db: db, name: name, Pack: Pack{Format: format}, span: noEvents}
		// Erasures go first and alone, so that what they cover is never stored on arrival.
		if err := b.addErasures(); err != nil {
			return err
		}
		if len(b.Erased) == 0 {
			if err := errors.Join(b.addEvents(), b.addRewinds(), b.addProposals(), b.addChanges()); err != nil {
				return err
			}
		}
		if len(b.Erased) == 0 && b.records == 0 {
			return nil
		}
		next = &b.Pack
		isNew, err := recordPack(db, name, b.span)
		if err == nil && !isNew {
			err = fmt.Errorf("a pack is already named %.80q (give each a new name)", name)
		}
		return err
	})
	return next, err
}

func dropLost(db *store.DB, held []string) error {
	if held == nil {
		return nil
	}
	lost, err := store.All[string](db, queries.Named("drop-lost"), store.Args{"held": held})
	if err != nil || len(lost) == 0 {
		return err
	}
	return db.Exec(queries.Named("drop-items"), store.Args{"packs": lost})
}

func recordPack(db *store.DB, name string, events span) (isNew bool, err error) {
	_, isNew, err = store.One[string](db, queries.Named("record-pack"), store.Args{"name": name, "first": events.First, "last": events.Last})
	return isNew, err
}

// recordItems notes that a pack holds these versions of records, by their ids.
func recordItems(db *store.DB, pack, kind string, versions map[string]int64) error {
	if pack == "" || len(versions) == 0 {
		return nil
	}
	return db.Exec(queries.Named("record-items"), store.Args{"pack": pack, "kind": kind, "versions": versions})
}

// changeVersion tells a change that waits from one that a person has settled.
func changeVersion(c note.Change) int64 {
	if c.Status == note.Proposed {
		return 0
	}
	return 1
}

// rewinds returns the pack's events that were taken back, which happens once, and so is their only version.
func (p Pack) rewinds() map[string]int64 {
	versions := map[string]int64{}
	for _, e := range p.Events {
		if e.IsTakenBack() {
			versions[e.ID] = 1
		}
	}
	return versions
}

// A builder fills one pack.
type builder struct {
	Pack
	db      *store.DB
	name    string
	span    span
	records int
	bytes   int
}

func (b *builder) isFull() bool { return b.records >= maxRecords || b.bytes >= maxBytes }

func (b *builder) count(texts ...string) {
	b.records++
	for _, text := range texts {
		b.bytes += len(text)
	}
}

func (b *builder) addErasures() error {
	type erasure struct {
		ID   string
		Time int64
	}
	b.Erased = forgotten.Erasures{}
	err := store.Each(b.db, queries.Named("unsent-erasures"), store.Args{"limit": maxErasures}, func(e erasure) error {
		b.Erased[e.ID] = e.Time
		return nil
	})
	return errors.Join(err, recordItems(b.db, b.name, erasureItem, b.Erased))
}

// addEvents takes the first events that lie between the spans of the other packs.
func (b *builder) addEvents() error {
	spans, err := store.All[span](b.db, queries.Named("spans"), nil)
	if err != nil {
		return err
	}
	first := int64(1)
	for _, packed := range append(spans, span{math.MaxInt64, 0}) {
		if first < packed.First {
			if err := b.addSpan(span{first, packed.First - 1}); err != nil || len(b.Events) > 0 {
				return err
			}
		}
		first = max(first, packed.Last+1)
	}
	return nil
}

func (b *builder) addSpan(s span) error {
	events, err := store.All[event.Event](b.db, queries.Named("events"), store.Args{"first": s.First, "last": s.Last, "limit": maxRecords})
	if added := b.add(events); added > 0 {
		b.span = span{s.First, events[added-1].Seq}
	}
	return err
}

// addRewinds takes again the events that were taken back after they were packed.
func (b *builder) addRewinds() error {
	if len(b.Events) == 0 { // Only then is every event in some pack.
		events, err := store.All[event.Event](b.db, queries.Named("unsent-rewinds"), store.Args{"limit": maxRecords})
		if err != nil {
			return err
		}
		b.add(events)
	}
	return recordItems(b.db, b.name, rewindItem, b.rewinds())
}

// add takes the first events, as many as there is room for, and counts them.
func (b *builder) add(events []event.Event) int {
	for i, e := range events {
		if b.isFull() {
			return i
		}
		b.Events = append(b.Events, e.Portable())
		b.count(e.Text, e.Output)
	}
	return len(events)
}

func (b *builder) addProposals() error {
	if b.isFull() {
		return nil
	}
	if err := curate.Track(b.db); err != nil {
		return err
	}
	ids, err := store.All[string](b.db, queries.Named("unsent-proposals"), store.Args{"limit": maxRecords})
	if err != nil {
		return err
	}
	versions := map[string]int64{}
	for _, id := range ids {
		if b.isFull() {
			break
		}
		p, err := curate.LoadProposal(b.db, id)
		if err != nil {
			return err
		}
		versions[id] = int64(p.Revision)
		p.Note = p.Content()
		b.Proposals = append(b.Proposals, p)
		b.count(p.Summary, p.Detail)
	}
	return recordItems(b.db, b.name, proposalItem, versions)
}

func (b *builder) addChanges() error {
	changes, err := store.All[note.Change](b.db, queries.Named("unsent-changes"), store.Args{"limit": maxRecords})
	if err != nil {
		return err
	}
	versions := map[string]int64{}
	for _, c := range changes {
		if b.isFull() {
			break
		}
		versions[c.ID] = changeVersion(c)
		b.Changes = append(b.Changes, c)
		b.count(c.Base.Text(), c.Patch.Apply(*c.Base).Text())
	}
	return recordItems(b.db, b.name, changeItem, versions)
}

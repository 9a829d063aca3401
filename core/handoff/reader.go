package handoff

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"ecc/core/event"
	"ecc/core/store"
	"ecc/internal/text"
)

//go:embed handoff.sql
var queries store.Queries

// rules numbers the fold's rules and the form of its state. Raise it with any change to either:
// a state stored under another number is folded again from its events.
const rules = 2

// A Reader folds sessions up to their latest event without writing, so it works under a held lock.
// Save stores what it folded.
type Reader struct {
	db       *store.DB
	states   map[string]*state
	unsaved  []snapshot
	effects  effects
	erasures int64
	ready    bool
}

// A snapshot is a stored fold. Settled trails State by one fold, so that an event which arrives a little late
// costs a turn's work and not the session's.
type snapshot struct {
	Session        string
	Seq            int64
	State, Settled string
}

// NewReader returns a Reader for one SQL call. Before the database's first write it knows no session.
func NewReader(db *store.DB) (r *Reader, err error) {
	r = &Reader{db: db, states: map[string]*state{}}
	if r.ready, err = db.Ready(); r.ready {
		r.erasures, err = store.Meta[int64](db, erasuresKey)
	}
	return r, err
}

func (r *Reader) load(session string, depth int) (*state, error) {
	if s, ok := r.states[session]; ok {
		return s, nil
	}
	stored, _, err := store.One[snapshot](r.db, queries.Named("stored"), store.Args{"session": session, "rules": rules})
	if err != nil {
		return nil, err
	}
	s, err := r.advance(session, stored, depth)
	if err != nil {
		return nil, fmt.Errorf("fold the session %q: %w", session, err)
	}
	r.states[session] = s
	return s, nil
}

// advance folds from the latest stored state that no new event precedes, or else from the start.
func (r *Reader) advance(session string, stored snapshot, depth int) (*state, error) {
	for _, encoded := range []string{stored.State, stored.Settled} {
		base, err := decode(encoded)
		if err != nil {
			continue // there is none, or it is damaged: the events remain
		}
		events, seq, err := r.events(session, base.Seq)
		switch {
		case err != nil || len(events) == 0 && base.Seq == stored.Seq:
			return base, err
		case base.First == (position{}) && slices.ContainsFunc(events, isWork):
			continue // its first work decides what a session takes over
		case len(events) == 0 || positionOf(events[0]).compare(base.Last) > 0:
			return r.fold(base, encoded, events, stored.Seq, seq), nil
		}
	}
	events, seq, err := r.events(session, 0)
	if err != nil {
		return nil, err
	}
	base, err := r.begin(session, events, depth)
	if err != nil || seq == 0 {
		return base, err
	}
	return r.fold(base, "", events, stored.Seq, seq), nil
}

// fold applies events to s. Those up to the seq known were folded before, so what precedes all the others settles.
func (r *Reader) fold(s *state, settled string, events []event.Event, known, seq int64) *state {
	cut := settling(events, known)
	s.effects = &r.effects
	for i, e := range events {
		s.apply(e)
		if s.Seq = max(s.Seq, e.Seq); i+1 == cut {
			settled = encode(s)
		}
	}
	s.Seq, s.effects = seq, nil
	r.unsaved = append(r.unsaved, snapshot{s.Session, seq, encode(s), settled})
	return s
}

// settling returns the length of the longest run of first events that all arrived before the rest, and by known.
func settling(events []event.Event, known int64) int {
	earliest := make([]int64, len(events)+1) // the first arrival from each index on
	earliest[len(events)] = known + 1
	for i, e := range slices.Backward(events) {
		earliest[i] = min(earliest[i+1], e.Seq)
	}
	cut, latest := 0, int64(0)
	for i, e := range events {
		if latest = max(latest, e.Seq); latest < earliest[i+1] {
			cut = i + 1
		}
	}
	return cut
}

func (r *Reader) begin(session string, events []event.Event, depth int) (*state, error) {
	i := slices.IndexFunc(events, isWork)
	if i < 0 {
		return &state{Session: session}, nil
	}
	return r.seed(session, events[i].Worktree, positionOf(events[i]), depth)
}

// replay returns a session's state as it was before a position.
func (r *Reader) replay(session string, before position, depth int) (*state, error) {
	events, _, err := r.events(session, 0)
	if err != nil {
		return nil, err
	}
	events = slices.DeleteFunc(events, func(e event.Event) bool { return positionOf(e).compare(before) >= 0 })
	s, err := r.begin(session, events, depth)
	if err != nil {
		return nil, err
	}
	for _, e := range events {
		s.apply(e)
	}
	return s, nil
}

// events returns what the fold reads of the events that arrived after a seq, in the order they happened,
// and the seq that they bring a state up to.
func (r *Reader) events(session string, after int64) ([]event.Event, int64, error) {
	seq, _, err := store.One[int64](r.db, queries.Named("last-seq"), store.Args{"session": session})
	if err != nil || seq <= after {
		return nil, after, err
	}
	events, err := store.All[event.Event](r.db, queries.Named("events"), store.Args{"session": session, "after": after, "until": seq})
	slices.SortFunc(events, func(a, b event.Event) int { return positionOf(a).compare(positionOf(b)) })
	return events, seq, err
}

// Unsaved reports whether Save has anything to store.
func (r *Reader) Unsaved() bool { return len(r.unsaved) > 0 }

// Save stores the states that were folded, with their fixes and graph edges. Call it inside Write.
// It stores nothing if events were erased since they were read.
func (r *Reader) Save() error {
	erasures, err := store.Meta[int64](r.db, erasuresKey)
	if err != nil || erasures != r.erasures {
		return err
	}
	for _, s := range r.unsaved {
		args := store.Args{"session": s.Session, "rules": rules, "seq": s.Seq, "state": s.State, "settled": s.Settled}
		if err := r.db.Exec(queries.Named("save"), args); err != nil {
			return err
		}
		if err := r.db.Exec(queries.Named("save-sources"), args); err != nil {
			return err
		}
	}
	r.unsaved = nil
	return r.effects.save(r.db)
}

var endOfTime = position{math.MaxInt64, math.MaxInt64}

func encode(s *state) string {
	encoded, _ := text.JSON(s) // a state holds only text and numbers
	return encoded
}

func decode(encoded string) (*state, error) {
	s := &state{}
	return s, json.Unmarshal([]byte(encoded), s)
}

package handoff

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"ecc/core/event"
	"ecc/core/store"
	"ecc/internal/text"
)

//go:embed handoff.sql
var queries store.Queries

// Rules numbers the fold's rules and the form of its state. A state stored under another number is folded again
// from its events. A test fails when the fold's code changes and this does not.
const Rules = 4

// patience is how long one Reader folds. It leaves a hook the time to store the progress and to answer.
var patience = time.Second

const (
	// batchEvents are read at a time, so that memory does not grow with the session.
	batchEvents = 500
	// lastEvents stand in for a session that there is no time to fold whole.
	lastEvents = 1000
)

// errUnfinished means that a Reader's patience ran out. Save stores how far it came.
var errUnfinished = errors.New("the fold is not finished")

// A Reader folds sessions up to their latest event without writing, so it works under a held lock.
// Save stores what it folded.
type Reader struct {
	db       *store.DB
	deadline time.Time
	states   map[string]*state
	unsaved  []snapshot
	effects  effects
	erasures int64
	ready    bool

	branches map[string]bool // whether each exists
	viewer   Viewer
	latest   []candidate // for that viewer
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
	r = &Reader{db: db, deadline: time.Now().Add(patience), states: map[string]*state{}, branches: map[string]bool{}}
	if r.ready, err = db.Ready(); r.ready {
		r.erasures, err = store.Meta[int64](db, erasuresKey)
	}
	return r, err
}

// loadOrGlance returns a session's state or, if there is no time for that, what its last events alone give.
func (r *Reader) loadOrGlance(session string) (*state, error) {
	s, err := r.load(session, 0)
	if !errors.Is(err, errUnfinished) {
		return s, err
	}
	pending, _, err := r.pending(session, 0)
	if err != nil {
		return nil, err
	}
	s = &state{Session: session, incomplete: true}
	r.states[session] = s
	return s, r.applyAll(s, tail(pending, lastEvents))
}

func (r *Reader) load(session string, depth int) (*state, error) {
	if s, ok := r.states[session]; ok {
		if s.incomplete && depth > 0 {
			return nil, errUnfinished
		}
		return s, nil
	}
	stored, _, err := store.One[snapshot](r.db, queries.Named("stored"), store.Args{"session": session, "rules": Rules})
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

// advance brings a session up to date. Events are folded in the order they happened, which is not always the order
// they arrived in. So it goes on from the stored state if every new event comes after that; failing that, from the
// settled state; and failing that, from the start.
func (r *Reader) advance(session string, stored snapshot, depth int) (*state, error) {
	for _, encoded := range []string{stored.State, stored.Settled} {
		base, err := decode(encoded)
		if err != nil {
			continue // there is none, or it is damaged: the events remain
		}
		pending, seq, err := r.pending(session, base.Seq)
		switch {
		case err != nil:
			return nil, err
		case len(pending) == 0 && base.Seq == stored.Seq:
			return base, nil
		case base.First == (position{}):
			continue // its first work decides what a session takes over
		case len(pending) == 0 || pending[0].compare(base.Last) > 0:
			return base, r.fold(base, encoded, pending, stored.Seq, seq)
		}
	}
	pending, seq, err := r.pending(session, 0)
	if err != nil {
		return nil, err
	}
	base, err := r.begin(session, endOfTime, depth)
	if err != nil || seq == 0 {
		return base, err
	}
	if r.Unsaved() && time.Now().After(r.deadline) {
		return nil, errUnfinished // its ancestors took the time
	}
	return base, r.fold(base, "", pending, stored.Seq, seq)
}

// fold applies the pending events to s, which brings it up to the arrival numbered seq. Those that arrived by known
// were folded before, and whatever of them precedes all the newer ones becomes the settled state.
//
// A state stands for every event up to its Seq, so the fold can pause only at a seam. It does so once its patience
// is gone.
func (r *Reader) fold(s *state, settled string, pending []position, known, seq int64) error {
	s.effects = &r.effects
	defer func() { s.effects = nil }()
	seams := seamsOf(pending)
	settles := 0
	for _, seam := range seams {
		if seam.seq <= known {
			settles = seam.events
		}
	}
	done := 0
	for _, seam := range seams {
		if seam.events != settles && seam.events-done < batchEvents && seam.events < len(pending) {
			continue
		}
		if err := r.applyAll(s, pending[done:seam.events]); err != nil {
			return err
		}
		done, s.Seq = seam.events, seam.seq
		if done == settles {
			settled = encode(s)
		}
		if done < len(pending) && s.Seq > known && time.Now().After(r.deadline) {
			r.unsaved = append(r.unsaved, snapshot{Session: s.Session, Seq: s.Seq, State: encode(s), Settled: settled})
			return errUnfinished
		}
	}
	s.Seq = seq
	r.unsaved = append(r.unsaved, snapshot{Session: s.Session, Seq: seq, State: encode(s), Settled: settled})
	return nil
}

// A seam is a point where all the events before it also arrived before all those after it.
type seam struct {
	events int   // how many are before it
	seq    int64 // the last of them to arrive
}

func seamsOf(pending []position) []seam {
	earliest := make([]int64, len(pending)+1) // the first arrival from each index on
	earliest[len(pending)] = math.MaxInt64
	for i, p := range slices.Backward(pending) {
		earliest[i] = min(earliest[i+1], p.Seq)
	}
	var seams []seam
	var latest int64
	for i, p := range pending {
		latest = max(latest, p.Seq)
		if latest < earliest[i+1] {
			seams = append(seams, seam{events: i + 1, seq: latest})
		}
	}
	return seams
}

func (r *Reader) applyAll(s *state, positions []position) error {
	for batch := range slices.Chunk(positions, batchEvents) {
		seqs := make([]int64, len(batch))
		for i, p := range batch {
			seqs[i] = p.Seq
		}
		err := store.Each(r.db, queries.Named("events"), store.Args{"seqs": seqs}, func(e event.Event) error {
			s.apply(e)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// begin returns the state that a session starts from, if it did any work before a position.
func (r *Reader) begin(session string, before position, depth int) (*state, error) {
	first, found, err := store.One[event.Event](r.db, queries.Named("first-work"), store.Args{"session": session, "kinds": workKinds})
	if !found || positionOf(first).compare(before) >= 0 {
		return &state{Session: session}, err
	}
	return r.seed(first, depth)
}

// replay returns a session's state as it was before a position. It is not stored, so of a long session it reads
// only the last events.
func (r *Reader) replay(session string, before position, depth int) (*state, error) {
	pending, _, err := r.pending(session, 0)
	if err != nil {
		return nil, err
	}
	pending = slices.DeleteFunc(pending, func(p position) bool { return p.compare(before) >= 0 })
	s := &state{Session: session}
	if len(pending) <= lastEvents {
		if s, err = r.begin(session, before, depth); err != nil {
			return nil, err
		}
	}
	return s, r.applyAll(s, tail(pending, lastEvents))
}

// pending returns the positions of the events that arrived after a seq, in the order they happened,
// and the seq that they bring a state up to.
func (r *Reader) pending(session string, after int64) ([]position, int64, error) {
	seq, _, err := store.One[int64](r.db, queries.Named("last-seq"), store.Args{"session": session})
	if err != nil || seq <= after {
		return nil, after, err
	}
	positions, err := store.All[position](r.db, queries.Named("pending"), store.Args{"session": session, "after": after, "until": seq})
	slices.SortFunc(positions, position.compare)
	return positions, seq, err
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
		args := store.Args{"session": s.Session, "rules": Rules, "seq": s.Seq, "state": s.State, "settled": s.Settled}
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

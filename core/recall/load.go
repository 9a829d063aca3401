package recall

import (
	"cmp"
	"slices"

	"ecc/core/event"
	"ecc/core/index/lexical"
	"ecc/core/index/passage"
	"ecc/core/note"
)

// A record is a candidate with the event or note that it stands for.
type record struct {
	*candidate
	event event.Event
	note  note.Note
	via   string // the superseded note whose wording led here

	// passage is the part of an event that best fits the query, and overlap how much of the query that, or a note, holds.
	passage passage.Span
	overlap lexical.Overlap
	// odds are the reranker's log-odds that the passage answers, if it has read it.
	odds *float64
}

func (r *record) id() string { return cmp.Or(r.note.ID, r.event.ID) }

// load returns the first n of ranked that the reader may see, and how many it passed over.
// The best notes are added even when they rank lower, since one of them may yet be promoted.
func (s *search) load(ranked []*candidate, n int) ([]record, int, error) {
	var notes, events []*candidate
	for _, c := range ranked {
		if c.Doc < 0 {
			notes = append(notes, c)
		} else {
			events = append(events, c)
		}
	}
	found, hidden, err := s.loadVisible(notes, n)
	if err != nil {
		return nil, 0, err
	}
	loaded, _, err := s.loadVisible(events, n)
	found = append(found, loaded...)
	sortByScore(found)
	behind := slices.DeleteFunc(found[min(len(found), n):], func(r record) bool { return !r.note.Reviewed })
	return append(found[:min(len(found), n)], behind...), hidden, err
}

func (s *search) loadVisible(ranked []*candidate, n int) (found []record, hidden int, err error) {
	for len(ranked) > 0 && len(found) < n {
		batch := ranked[:min(len(ranked), max(n-len(found), hidden))]
		ranked = ranked[len(batch):]
		records, err := s.fetch(batch)
		if err != nil {
			return nil, 0, err
		}
		for _, c := range batch {
			r, visible := records[c.Doc]
			if r.candidate = c; visible && c.Doc < 0 {
				if visible, err = s.resolve(&r); err != nil {
					return nil, 0, err
				}
			}
			same := slices.IndexFunc(found, func(other record) bool { return c.Doc < 0 && other.note.ID == r.note.ID })
			if visible && same < 0 {
				found = append(found, r)
				continue
			}
			if hidden++; visible && r.score > found[same].score {
				found[same] = r
			}
		}
	}
	return found, hidden, nil
}

func (s *search) fetch(batch []*candidate) (map[int64]record, error) {
	var eventSeqs, noteSeqs []int64
	for _, c := range batch {
		if c.Doc < 0 {
			noteSeqs = append(noteSeqs, -c.Doc)
		} else {
			eventSeqs = append(eventSeqs, c.Doc)
		}
	}
	records := map[int64]record{}
	if len(eventSeqs) > 0 {
		events, err := event.Load(s.db, eventSeqs)
		if err != nil {
			return nil, err
		}
		for _, e := range events {
			records[e.Seq] = record{event: e}
		}
	}
	if len(noteSeqs) > 0 {
		notes, err := note.Load(s.db, s.reader, noteSeqs)
		if err != nil {
			return nil, err
		}
		for _, n := range notes {
			records[-n.Seq] = record{note: n}
		}
	}
	return records, nil
}

// resolve scores a note's summary and, if the note is superseded, puts its successor in
// its place, unless that status was asked for. It reports whether the note may be a hit.
func (s *search) resolve(r *record) (bool, error) {
	shared := s.words.Share(r.note.Summary)
	likeness := float64(shared.Both) / float64(max(1, shared.Either))
	r.preference *= 1 + summaryGain*likeness*likeness
	r.score = s.score(r.candidate)
	if r.note.Status == note.Superseded && !slices.Contains(s.filter.statuses, note.Superseded) {
		current, found, err := note.Current(s.db, s.reader, r.note)
		if !found {
			return false, err
		}
		r.via, r.note = r.note.ID, current
	}
	return s.filter.admits(r.note), nil
}

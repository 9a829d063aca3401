package recall

import "ecc/core/event"

// A record is a candidate with what it stands for.
type record struct {
	*candidate
	event event.Event
}

// load returns the first n of ranked.
func (s *search) load(ranked []*candidate, n int) (found []record, hidden int, err error) {
	for _, c := range ranked[:min(len(ranked), n)] {
		events, err := event.Load(s.db, []int64{c.Doc})
		if err != nil {
			return nil, 0, err
		}
		for _, e := range events {
			found = append(found, record{c, e})
		}
	}
	return found, 0, nil
}

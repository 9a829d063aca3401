package lexical

import (
	"slices"

	"ecc/core/store"
)

// SearchSaid is Search over what was said, at a cost that does not grow with the database: it reads
// only the newest records of each term, limit of them in all. A term that has more still counts in full when a Part is read.
func SearchSaid(db *store.DB, terms []Term, limit int) (*Matches, error) {
	totals, err := readTotals(db)
	m := newMatches(totals)
	if err != nil || m.records == 0 {
		return m, err
	}
	newest, _, err := store.One[progress](db, queries.Named("newest"), nil)
	if err != nil {
		return nil, err
	}
	for i, term := range terms {
		share := max(1, limit/(len(terms)-i))
		l := list{term: term}
		if l.written, err = queryPostings(db, "newest-postings", term.Text, store.Args{"limit": share}); err != nil {
			return nil, err
		}
		limit -= len(l.written)
		records := float64(len(l.written))
		if len(l.written) == share { // The older records are taken to hold it as often.
			records *= max(1, float64(m.records)/float64(max(1, newest.Event-slices.Min(l.written).doc()+1)))
		}
		l.weight = m.weight(term, records)
		m.add(l, Scope{Events: true})
	}
	return m, nil
}

package lexical

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"ecc/core/store"
)

// commonShare is the share of records above which a term says too little to be worth reading past the budget.
const commonShare = 25 // one in

// A Scope says where to search and how hard.
type Scope struct {
	Notes, Events bool
	// Tools adds, to the events that someone said, those of tools.
	Tools bool
	// Allowed, unless nil, holds the only docs that may match.
	Allowed map[int64]bool
	// Terms is the most terms of the query to use.
	Terms int
	// Postings is the budget, shared among the terms. A term that is in more records than
	// its share, and is common, is ignored. Zero is no limit.
	Postings int
	// Enough is the number of matches below which the common terms are read after all.
	Enough int
}

// A list is the records that hold one term, in order of doc.
type list struct {
	term   Term
	weight float64
	// written are the notes and what was said.
	written, tools []posting
}

// A total is the size of one class of records.
type total struct{ Class, Records, Words int }

// Search finds the records that share a term with query. The query is never FTS5 syntax.
// During a rebuild it misses the older records: see Complete.
func Search(db *store.DB, query string, scope Scope) (*Matches, error) {
	totals, err := readTotals(db)
	if err != nil {
		return nil, err
	}
	totals = slices.DeleteFunc(totals, func(t total) bool { return t.Class != noteClass && !scope.Events })
	terms := QueryTerms(query)
	terms = terms[:min(len(terms), scope.Terms)]
	m := newMatches(totals)
	if m.records == 0 || len(terms) == 0 {
		return m, nil
	}
	if scope.Postings > 0 {
		skipped, err := m.read(db, terms, scope, max(scope.Postings/len(terms), m.records/commonShare))
		if err != nil || !skipped || m.count() >= scope.Enough {
			return m, err
		}
		m = newMatches(totals)
	}
	_, err = m.read(db, terms, scope, math.MaxInt32)
	return m, err
}

// readTotals returns none if the index is of another version.
func readTotals(db *store.DB) ([]total, error) {
	if ok, err := readable(db); !ok {
		return nil, err
	}
	return store.All[total](db, queries.Named("total"), nil)
}

// read adds the terms' lists, and reports whether it left any out for having limit records.
func (m *Matches) read(db *store.DB, terms []Term, scope Scope, limit int) (skipped bool, err error) {
	for _, term := range terms {
		l := list{term: term}
		if l.written, err = readPostings(db, term.Text, scope, limit); err != nil {
			return false, err
		}
		if len(l.written) >= limit {
			skipped = true
			continue
		}
		if scope.Tools {
			if l.tools, err = readPostings(db, toolMark+term.Text, scope, limit); err != nil {
				return false, err
			}
		}
		l.weight = m.weight(term, float64(len(l.written))+toolShare*float64(len(l.tools)))
		if len(l.tools) >= limit {
			skipped = true
			l.tools = nil
		}
		m.add(l, scope)
	}
	return skipped, nil
}

func readPostings(db *store.DB, term string, scope Scope, limit int) ([]posting, error) {
	args := store.Args{"last": int64(math.MaxInt64), "limit": limit}
	if !scope.Events {
		args["last"] = 0
	}
	return queryPostings(db, "postings", term, args)
}

func queryPostings(db *store.DB, query, term string, args store.Args) ([]posting, error) {
	args["term"] = `"` + term + `"`
	text, _, err := store.One[string](db, queries.Named(query), args)
	if err != nil || text == "" {
		return nil, err
	}
	postings := make([]posting, 0, strings.Count(text, ",")+1)
	for number := range strings.SplitSeq(text, ",") {
		p, err := strconv.Atoi(number)
		if err != nil {
			return nil, err
		}
		postings = append(postings, posting(p))
	}
	if !slices.IsSorted(postings) { // group_concat promises no order
		slices.Sort(postings)
	}
	return postings, nil
}

func (s Scope) allows(doc int64) bool {
	return (s.Notes || doc > 0) && (s.Allowed == nil || s.Allowed[doc])
}

// Notes returns the seqs of the k notes that share most with text, whatever their status, best first.
func Notes(db *store.DB, text string, k int) ([]int64, error) {
	m, err := Search(db, text, Scope{Notes: true, Terms: 64, Postings: 8000, Enough: 1})
	if err != nil {
		return nil, err
	}
	seqs := m.Best(k)
	for i := range seqs {
		seqs[i] = -seqs[i]
	}
	return seqs, nil
}

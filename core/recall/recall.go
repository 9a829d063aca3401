// Package recall answers a question from notes and events, and says how far the
// answer can be trusted. Start at Search: it ranks whole records (rank.go), loads the best
// that the reader may see (load.go), ranks those again by their passages (passage.go, and with a model
// rerank.go) and judges them (verdict.go).
package recall

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecc/core/index/lexical"
	"ecc/core/index/vector"
	"ecc/core/model/rerank"
	"ecc/core/note"
	"ecc/core/store"
)

//go:embed recall.sql
var queries store.Queries

const (
	// MaxQueryBytes has room for a whole issue or stack trace.
	MaxQueryBytes = 64 << 10
	// usualHits is the most rows that come back without k.
	usualHits = 10
	// usualDepth is how many records each way of searching puts forward.
	usualDepth = 48
	// headSize is how many of the best records are read, to be ranked by their passages. It does not depend on k.
	headSize = 30
)

// A Result is the answer to one query.
type Result struct {
	Verdict Verdict `json:"verdict"`
	Hits    []Hit   `json:"hits"`
	// Tier is how the search was made, and Reason why a model that had indexed the database could not be used.
	Tier   string `json:"tier"`
	Reason string `json:"reason,omitempty"`
}

// A search is one query on its way to a Result.
type search struct {
	db       *store.DB
	query    string
	filter   filter
	reader   note.Reader
	allowed  []int64 // nil if nothing is filtered out
	scope    lexical.Scope
	words    *lexical.Matches
	meaning  *vector.Query // nil in the lexical tier
	reranker *rerank.Model // nil unless it reads the best passages
	tier     tier
	scale    scale
}

// Search returns the records that best answer query, which is plain text.
func Search(db *store.DB, query string, o Options) (Result, error) {
	result := Result{Verdict: None, Hits: []Hit{}, Tier: lexicalTier.name}
	s, err := newSearch(db, query, o)
	if err != nil {
		return result, err
	}
	if ready, err := db.Ready(); !ready || strings.TrimSpace(query) == "" {
		return result, err
	}
	if err := lexical.Complete(db); err != nil {
		return result, err
	}
	if result.Reason, err = s.chooseTier(o.Mode); err != nil {
		return result, err
	}
	if err := s.openReranker(); err != nil {
		result.Reason = err.Error()
	}
	if err := s.match(); err != nil {
		return result, err
	}
	wanted := usualHits
	if o.K != nil {
		wanted = *o.K
	}
	found, repeats, err := s.head()
	if err != nil {
		return result, err
	}
	result.Tier, result.Verdict = s.tier.name, s.judge(found)
	if o.K == nil {
		if found = s.cutTail(found); len(found) == 0 {
			result.Verdict = None
		}
	} else if found, err = s.extend(found, repeats, wanted); err != nil {
		return result, err
	}
	if result.Hits, err = s.hits(found[:min(len(found), wanted)], result.Verdict, o.Detail); err != nil {
		return result, err
	}
	if direction, byTime := map[string]int{"chronological": 1, "recent": -1}[o.Order]; byTime {
		slices.SortFunc(result.Hits, func(a, b Hit) int {
			return direction * cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.seq, b.seq))
		})
	}
	return result, nil
}

func newSearch(db *store.DB, query string, o Options) (*search, error) {
	if len(query) > MaxQueryBytes {
		return nil, fmt.Errorf("the query has %d bytes, over the limit of %d (ask with the part that matters)", len(query), MaxQueryBytes)
	}
	if err := o.check(); err != nil {
		return nil, err
	}
	db.Now = cmp.Or(o.Now, db.Now)
	f, err := o.filter(db)
	if err == nil {
		f.place, err = o.place(db, true)
	}
	return &search{
		db: db, query: query, filter: f, tier: lexicalTier,
		reader: note.Reader{Root: o.Root, Person: o.Reader == "person"},
		scope:  lexical.Scope{Notes: f.notes, Events: f.events, Tools: f.events, Terms: 256, Postings: 40_000, Enough: backgroundRank},
	}, err
}

// chooseTier opens the best model that mode allows. Only a model that was asked for
// by name fails the search; otherwise the reason is returned and a lower tier serves.
func (s *search) chooseTier(mode string) (reason string, err error) {
	for _, t := range modelTiers {
		named := mode == t.name
		if !named && mode != "" && mode != "auto" {
			continue
		}
		meaning, err := vector.Open(s.db, vector.Tier(t.name), s.query)
		if named && errors.Is(err, vector.ErrNotIndexed) {
			if missing := vector.Tier(t.name).Check(s.db); missing != nil {
				return "", missing
			}
			return err.Error(), nil
		}
		switch {
		case err == nil:
			s.meaning, s.tier = meaning, t
			return reason, nil
		case named, store.Code(err) != 0:
			return "", err
		case !errors.Is(err, vector.ErrNotIndexed):
			reason = cmp.Or(reason, err.Error())
		}
	}
	return reason, nil
}

// match applies the filter and reads where the query's words occur.
func (s *search) match() (err error) {
	if s.allowed, err = s.filter.allowed(s.db); err != nil {
		return err
	}
	if s.allowed != nil { // a term that is common elsewhere may be rare among these
		s.scope.Postings, s.scope.Allowed = 0, make(map[int64]bool, len(s.allowed))
		for _, doc := range s.allowed {
			s.scope.Allowed[doc] = true
		}
	}
	s.words, err = lexical.Search(s.db, s.query, s.scope)
	return err
}

// head returns the best records, each with its passage, and apart from them those that only repeat one.
func (s *search) head() (found, repeats []record, err error) {
	passagesEach := 1
	if s.reranker != nil {
		passagesEach = rerankedOfEach
	}
	for _, size := range []int{headSize, 4 * headSize} {
		whole, err := s.find(size)
		if err != nil {
			return nil, nil, err
		}
		found = nil
		for _, r := range whole {
			found = append(found, s.byPassage(r, passagesEach)...)
		}
		sortByScore(found)
		if found, repeats = collapse(found); len(whole) < size || len(found) >= usualHits*passagesEach {
			break
		}
	}
	if err := s.rerank(found); err != nil {
		return nil, nil, err
	}
	found = firstOfEach(found, nil)
	s.promoteNotes(found)
	sortByScore(found)
	return found, firstOfEach(repeats, found), nil
}

// extend makes found up to n records: with those behind the head, and then with the repeats.
func (s *search) extend(found, repeats []record, n int) ([]record, error) {
	if len(found) >= n || len(found) == 0 {
		return found, nil
	}
	more, err := s.find(n + len(repeats))
	more = firstOfEach(more, slices.Concat(found, repeats))
	for i := range more {
		more[i] = s.byPassage(more[i], 1)[0]
	}
	sortByScore(more)
	found = slices.Concat(found, more, repeats)
	for i := 1; i < len(found); i++ {
		found[i].score = min(found[i].score, found[i-1].score)
	}
	return found, err
}

// find returns the best n whole records, and any of the best notes that are behind them. It looks deeper
// while those that the reader may not see, such as retired notes, could be hiding better ones.
func (s *search) find(n int) ([]record, error) {
	for depth := max(usualDepth, 3*n/2); ; depth *= 8 {
		ranked, err := s.rank(depth)
		if err != nil {
			return nil, err
		}
		found, hidden, err := s.load(ranked, n)
		if err != nil || hidden < depth/2 {
			return found, err
		}
	}
}

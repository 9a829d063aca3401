package recall

import (
	"math"
	"slices"

	"ecc/core/index/lexical"
)

// A Verdict says how far a result can be trusted.
type Verdict string

// The verdicts.
const (
	Strong Verdict = "strong" // act on it
	Weak   Verdict = "weak"   // the nearest candidates; verify them
	None   Verdict = "none"   // no rows
)

const (
	// backgroundRank is the hit whose score shows what this query gets by chance in this
	// database. That is the whole calibration: it needs no labels and is never out of date.
	backgroundRank = 10
	// tailShare is the share of the best score below which a hit is in the weak tail.
	tailShare = 0.55
	// paraphrase, as a multiple of the tier's related, is the similarity that needs no shared words to back it.
	paraphrase = 2.25
)

// judge gives the verdict on the best records.
func (s *search) judge(found []record) Verdict {
	switch {
	case len(found) == 0:
		return None
	case s.strong(found[0], s.background(found)) && !lexical.Vague(s.query):
		return Strong
	}
	return Weak
}

// evidence is how well r itself fits the query. Unlike its score, it owes nothing to the other records' fit or to preferences.
func (s *search) evidence(r record) float64 { return r.standing*r.words + s.tier.meaning*r.meaning }

func (s *search) background(found []record) float64 {
	if len(found) < backgroundRank {
		return 0
	}
	least := math.Inf(1)
	for _, r := range found[:backgroundRank] {
		least = min(least, s.evidence(r))
	}
	return least
}

// strong reports whether r stands well clear of the background on more than one
// word, or holds the whole of a distinctive query. The reranker's judgement adds to the lead, or takes from it.
func (s *search) strong(r record, background float64) bool {
	overlap := s.words.Overlap(r.Doc)
	backed := overlap.Words > 1 || s.meaning != nil && r.similarity >= paraphrase*s.tier.related
	lead := s.evidence(r) - background
	if r.odds != nil {
		lead += oddsLead * *r.odds
	}
	return overlap.Whole || backed && lead >= s.tier.lead
}

// cutTail drops the records that are far behind the best, and those that nothing ties to the query.
func (s *search) cutTail(found []record) []record {
	best := 0.0
	return slices.DeleteFunc(found, func(r record) bool {
		best = max(best, r.score)
		tied := s.words.Score(r.Doc, r.neighbours) > 0 || s.meaning != nil && r.similarity >= s.tier.related
		return !tied || r.score < tailShare*best
	})
}

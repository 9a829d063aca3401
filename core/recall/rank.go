package recall

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"ecc/core/event"
	"ecc/core/index/lexical"
	"ecc/core/index/vector"
	"ecc/core/recall/when"
	"ecc/core/store"
)

// A tier is one way of searching, with the figures that were measured for it.
type tier struct {
	name string
	// meaning is what a similarity of 1 adds to the score for words, as evidence.
	meaning float64
	// balance is what the nearest meaning is worth in the ranking, as a share of the best score
	// for words. A long query scores high on words, and would otherwise drown its meaning.
	balance float64
	// related is the similarity below which a record that shares no word with the query is noise.
	related float64
	// lead is how far the best score must stand above the background to be strong.
	lead float64
}

var (
	lexicalTier = tier{name: "lexical", lead: 0.8}
	modelTiers  = []tier{
		{name: "semantic", meaning: 1.6, balance: 0.95, related: 0.2, lead: 1.1},
		{name: "static", meaning: 1, balance: 0.4, related: 0.3, lead: 1},
	}
)

// lent is how much an event's words count for the event that comes so many places after it
// (or before it, if negative) in the same session. "Yes, do that" means what it answers.
var lent = [...]struct {
	places int
	weight float64
}{{1, 0.2}, {2, 0.2}, {-1, 0.15}, {-2, 0.1}}

const (
	// answerWeight is added when the event just before is a question.
	answerWeight = 0.3
	// contextMeaning is the share of its nearest neighbour's similarity that an event gains.
	contextMeaning = 0.4

	// A question resembles the query but seldom answers it. One that is longer than
	// questionLength says things too, and loses less.
	questionLoss   = 0.18
	questionLength = 100

	noteFactor   = 1.15 // a note was written to be recalled; an event only happened
	summaryGain  = 0.4  // for a note whose summary is the query, no more and no less
	periodFactor = 2    // the record is from the time that the query names

	// Of two records that fit alike the newer is likelier to be still true. Its gain halves with each newerHalfLife of age.
	newerHalfLife = 30 * 24 * time.Hour
	newerGain     = 0.1

	// toolStanding is what a tool's words count for, unless the query is technical.
	toolStanding = 0.5
	// A remark, such as "Now the cache tests:", names a subject and says nothing of it.
	// A turn of fullLength characters loses nothing, nor does a record that stands alone, such as a commit.
	remarkLoss = 0.2
	fullLength = 400
)

// A candidate is a record that is being ranked.
type candidate struct {
	Doc  int64
	Time store.Time
	// Kind and Length are an event's.
	Kind   string
	Length int
	// InSession means that it is part of a conversation.
	InSession bool
	// Question is the length of an event that ends in a question mark, and otherwise 0.
	Question int

	neighbours []lexical.Neighbour
	// similarities are those of its passages, and similarity that of the whole.
	similarities []float64
	similarity   float64
	// words and meaning are how well it fits the query, with its neighbours' help.
	words, meaning float64
	// standing is what its words count for, and preference what it gains for reasons other than its fit.
	standing, preference float64
	score                float64
}

func (c *candidate) isTool() bool { return event.Event{Kind: c.Kind}.IsTool() }

// A scale makes one query's scores for words and for meaning comparable.
type scale struct {
	// trust is low when much of the query is in no record at all, so that shared words prove less.
	trust float64
	// meaning is what a similarity of 1 adds to the score.
	meaning float64
}

// rank scores the depth best records by words and by meaning, and their neighbours. The best is first.
func (s *search) rank(depth int) ([]*candidate, error) {
	seeds := s.words.Best(depth)
	for notes, wanted := range map[bool]bool{true: s.filter.notes, false: s.filter.events} {
		if wanted && s.meaning != nil {
			near, err := s.meaning.Nearest(notes, s.allowed, depth)
			if err != nil {
				return nil, err
			}
			seeds = append(seeds, near...)
		}
	}
	candidates, err := s.gather(seeds)
	if err != nil {
		return nil, err
	}
	var similarities map[int64]vector.Similarity
	if s.meaning != nil {
		if similarities, err = s.meaning.Similarities(slices.Collect(maps.Keys(candidates))); err != nil {
			return nil, err
		}
	}
	for doc, similarity := range similarities {
		candidates[doc].similarities = similarity.Passages
		candidates[doc].similarity = max(0, similarity.Whole)
	}
	s.scoreAll(candidates)
	ranked := slices.DeleteFunc(slices.Collect(maps.Values(candidates)), func(c *candidate) bool {
		return c.score <= 0 || s.scope.Allowed != nil && !s.scope.Allowed[c.Doc]
	})
	slices.SortFunc(ranked, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.Time, a.Time), cmp.Compare(b.seq(), a.seq()), cmp.Compare(a.Doc, b.Doc))
	})
	return ranked, nil
}

func (c *candidate) seq() int64 { return max(c.Doc, -c.Doc) }

func (s *search) scoreAll(candidates map[int64]*candidate) {
	s.scale.trust = math.Sqrt(s.words.Known())
	isTechnical := s.scope.Tools && isTechnical(s.query)
	// The floors keep the best of a poor lot from counting as good.
	bestWords, bestMeaning := 0.5, 2*s.tier.related
	var newest store.Time
	for _, c := range candidates {
		context := 0.0
		for _, n := range c.neighbours {
			context = max(context, candidates[n.Doc].similarity)
		}
		c.meaning = c.similarity + contextMeaning*context
		c.words = s.scale.trust * s.words.Score(c.Doc, c.neighbours)
		c.standing = 1
		if c.isTool() && !isTechnical {
			c.standing = toolStanding
		}
		bestWords = max(bestWords, c.standing*c.words)
		bestMeaning = max(bestMeaning, c.meaning)
		newest = max(newest, c.Time)
	}
	s.scale.meaning = s.tier.balance * bestWords / max(bestMeaning, math.SmallestNonzeroFloat32)
	period, dated := when.Mentioned(s.query, s.db.Now.Go().Local())
	for _, c := range candidates {
		c.preference = preference(c, newest)
		if dated && period.Holds(c.Time) {
			c.preference *= periodFactor
		}
		c.score = s.score(c)
	}
}

func (s *search) score(c *candidate) float64 {
	if c.isTool() { // It has no vector, so its meaning is taken to fit as well as its words do.
		return c.preference * c.standing * c.words * (1 + s.tier.balance)
	}
	return c.preference * (c.words + s.scale.meaning*c.meaning)
}

func preference(c *candidate, newest store.Time) float64 {
	if c.Doc < 0 {
		return noteFactor * (1 + newerGain)
	}
	factor := 1 + newerGain*math.Exp2(-float64(newest.Sub(c.Time))/float64(newerHalfLife))
	if c.Question > 0 {
		factor *= 1 - questionLoss*min(1, questionLength/float64(c.Question))
	}
	if c.InSession && !c.isTool() {
		factor *= 1 - remarkLoss*max(0, 1-float64(c.Length)/fullLength)
	}
	return factor
}

// gather returns the seeds and the events around them, each linked to its neighbours.
func (s *search) gather(seeds []int64) (map[int64]*candidate, error) {
	slices.Sort(seeds)
	seeds = slices.Compact(seeds)
	windows, err := store.All[[]int64](s.db, queries.Named("windows"), store.Args{"docs": seeds})
	if err != nil {
		return nil, err
	}
	docs := append(slices.Concat(windows...), seeds...)
	slices.Sort(docs)
	candidates := map[int64]*candidate{}
	err = store.Each(s.db, queries.Named("facts"), store.Args{"docs": slices.Compact(docs)}, func(c candidate) error {
		candidates[c.Doc] = &c
		return nil
	})
	for _, window := range windows {
		slices.Sort(window)
		for i, doc := range window {
			for _, l := range lent {
				if to := i + l.places; to >= 0 && to < len(window) {
					lend(candidates[doc], candidates[window[to]], l.places, l.weight)
				}
			}
		}
	}
	return candidates, err
}

func lend(from, to *candidate, places int, weight float64) {
	if from == nil || to == nil || slices.ContainsFunc(to.neighbours, func(n lexical.Neighbour) bool { return n.Doc == from.Doc }) {
		return
	}
	if from.Question > 0 && places == 1 {
		weight += answerWeight
	}
	to.neighbours = append(to.neighbours, lexical.Neighbour{Doc: from.Doc, Weight: weight})
}

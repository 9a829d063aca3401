package lexical

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// BM25, with its usual constants.
const (
	saturation   = 1.2  // k1
	lengthEffect = 0.75 // b
	// querySaturation is k3: a term that a long query repeats counts up to three times.
	querySaturation = 2
	// shortest, as a share of the mean length, is where being shorter stops helping.
	// Otherwise "Thanks, Ana" would be the best record about Ana.
	shortest = 0.6
)

// Matches holds where a query's terms occur. Scores are in units that do not depend on
// the database's size or the query's length: a record of usual length that holds
// the only term of a query once scores 1, and one that holds all of n equal terms √n.
type Matches struct {
	lists   []list
	scores  map[int64]float64
	records int
	squares float64                // of the weights
	lengths [maxLength + 1]float64 // what each class of length divides a count by
}

// A Neighbour lends its words to a record, at a weight below 1.
type Neighbour struct {
	Doc    int64
	Weight float64
}

func newMatches(records, words int) *Matches {
	m := &Matches{scores: map[int64]float64{}, records: records}
	mean := float64(words) / float64(records)
	for class := range m.lengths {
		m.lengths[class] = 1 - lengthEffect + lengthEffect*max(shortest, math.Exp2(float64(class)/lengthSteps)/mean)
	}
	return m
}

func (m *Matches) add(term Term, postings []posting, scope Scope) {
	if term.Compound && len(postings) == 0 {
		return // "pre-edit" lacks nothing when only "pre edit" was written
	}
	repeats := float64(term.Count)
	weight := m.rarity(len(postings)) * repeats * (querySaturation + 1) / (repeats + querySaturation)
	m.lists = append(m.lists, list{term, weight, postings})
	m.squares += weight * weight
	for _, p := range postings {
		if scope.allows(p.doc()) {
			m.scores[p.doc()] += weight * saturate(m.frequency(p))
		}
	}
}

// rarity is the inverse document frequency. A term in no record is as rare as a term in one.
func (m *Matches) rarity(records int) float64 {
	return math.Log(float64(max(m.records, records)+1) / (float64(max(records, 1)) + 0.5))
}

func (m *Matches) frequency(p posting) float64 { return p.count() / m.lengths[p.lengthClass()] }

func saturate(frequency float64) float64 {
	return frequency * (saturation + 1) / (frequency + saturation)
}

func (l list) find(doc int64) (posting, bool) {
	i, _ := slices.BinarySearch(l.postings, posting(doc<<docShift))
	if i == len(l.postings) || l.postings[i].doc() != doc {
		return 0, false
	}
	return l.postings[i], true
}

// Best returns the k docs that score highest on their own words. Of equals, the newer is first.
func (m *Matches) Best(k int) []int64 {
	type scored struct {
		doc   int64
		score float64
	}
	order := func(a, b scored) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(max(b.doc, -b.doc), max(a.doc, -a.doc)), cmp.Compare(a.doc, b.doc))
	}
	var best []scored
	for doc, score := range m.scores {
		if len(best) > k && score < best[k].score {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, scored{doc, score}, order)
		best = slices.Insert(best, at, scored{doc, score})
		best = best[:min(len(best), k+1)]
	}
	docs := make([]int64, min(len(best), k))
	for i := range docs {
		docs[i] = best[i].doc
	}
	return docs
}

// Score returns doc's score, counting its neighbours' words as partly its own.
func (m *Matches) Score(doc int64, neighbours []Neighbour) float64 {
	score := 0.0
	for _, l := range m.lists {
		frequency := 0.0
		if p, ok := l.find(doc); ok {
			frequency = m.frequency(p)
		}
		for _, n := range neighbours {
			if p, ok := l.find(n.Doc); ok {
				frequency += n.Weight * m.frequency(p)
			}
		}
		score += l.weight * saturate(frequency) / math.Sqrt(m.squares)
	}
	return score
}

// Known returns the share of the query, by weight, that any record holds.
// It is low when the database knows nothing of the subject.
func (m *Matches) Known() float64 {
	var known, all float64
	for _, l := range m.lists {
		if all += l.weight; len(l.postings) > 0 {
			known += l.weight
		}
	}
	return known / cmp.Or(all, 1)
}

// Shared counts the distinct words of a text and of the query.
type Shared struct{ Text, Both, Either int }

// Share compares a short text, such as a summary, with the query.
func (m *Matches) Share(text string) (s Shared) {
	for _, l := range m.lists {
		if !l.term.Compound {
			s.Either++
		}
	}
	for _, term := range QueryTerms(text) {
		if term.Compound {
			continue
		}
		if s.Text++; slices.ContainsFunc(m.lists, func(l list) bool { return l.term.Text == term.Text }) {
			s.Both++
		} else {
			s.Either++
		}
	}
	return s
}

// An Overlap says how much of the query one record holds.
type Overlap struct {
	Words int // of the query's, not counting compounds
	// Whole means that it holds every word, and that they are too rare to meet by chance in many records.
	Whole bool
}

// Overlap compares doc's own words with the query's.
func (m *Matches) Overlap(doc int64) Overlap {
	o, weight := Overlap{Whole: true}, 0.0
	for _, l := range m.lists {
		switch _, ok := l.find(doc); {
		case l.term.Compound:
		case ok:
			o.Words++
			weight += l.weight
		default:
			o.Whole = false
		}
	}
	o.Whole = o.Whole && o.Words > 0 && weight >= m.rarity(1)/2
	return o
}

// Weigh returns the weight of the query's terms that text holds. It is for choosing
// among the parts of a record, so it stems only the words that begin like a term.
func (m *Matches) Weigh(text string) float64 {
	held := map[int]bool{}
	weight := 0.0
	(&scanner{text: plain(text), single: true, emit: func(word string, _ bool) {
		for i, l := range m.lists {
			if t := l.term.Text; !held[i] && strings.HasPrefix(word, t[:max(1, len(t)-2)]) && stem(word) == t {
				held[i] = true
				weight += l.weight
			}
		}
	}}).scan()
	return weight
}

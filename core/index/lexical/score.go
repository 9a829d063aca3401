package lexical

import (
	"cmp"
	"math"
	"slices"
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

// toolShare is how much a tool's record counts in making a word common.
const toolShare = 0.05

// Matches holds where a query's terms occur. Scores are in units that do not depend on
// the database's size or the query's length: a record of usual length that holds
// the only term of a query once scores 1, and one that holds all of n equal terms √n.
type Matches struct {
	lists     []list
	scores    [classes]map[int64]float64
	records   int
	size      float64                // the records, with a tool's counted as toolShare
	squares   float64                // of the weights
	spellings map[string]int         // the list of each word that Read has met, or -1
	lengths   [maxLength + 1]float64 // what each class of length divides a count by
}

// A Neighbour lends its words to a record, at a weight below 1.
type Neighbour struct {
	Doc    int64
	Weight float64
}

func newMatches(totals []total) *Matches {
	m := &Matches{scores: [classes]map[int64]float64{{}, {}, {}}}
	words := 0
	for _, t := range totals {
		m.records += t.Records
		words += t.Words
		if t.Class == toolClass {
			m.size += toolShare * float64(t.Records)
		} else {
			m.size += float64(t.Records)
		}
	}
	mean := float64(words) / float64(m.records)
	for class := range m.lengths {
		m.lengths[class] = 1 - lengthEffect + lengthEffect*max(shortest, math.Exp2(float64(class)/lengthSteps)/mean)
	}
	return m
}

// weight is that of a term which so many records hold.
func (m *Matches) weight(term Term, records float64) float64 {
	repeats := float64(term.Count)
	return m.rarity(records) * repeats * (querySaturation + 1) / (repeats + querySaturation)
}

func (m *Matches) add(l list, scope Scope) {
	if l.term.Compound && !l.isKnown() {
		return // "pre-edit" lacks nothing when only "pre edit" was written
	}
	m.lists = append(m.lists, l)
	m.squares += l.weight * l.weight
	for i, postings := range [][]posting{l.written, l.tools} {
		for _, p := range postings {
			if r := (Record{Doc: p.doc(), Tool: i == 1}); scope.allows(r.Doc) {
				m.scores[r.class()][r.Doc] += l.weight * saturate(m.frequency(p))
			}
		}
	}
}

func (l list) isKnown() bool { return len(l.written)+len(l.tools) > 0 }

func (m *Matches) count() (records int) {
	for _, scores := range m.scores {
		records += len(scores)
	}
	return records
}

// rarity is the inverse document frequency. A term in no record is as rare as a term in one.
func (m *Matches) rarity(records float64) float64 {
	return math.Log((max(m.size, records, 1) + 1) / (max(records, 1) + 0.5))
}

func (m *Matches) frequency(p posting) float64 { return p.count() / m.lengths[p.lengthClass()] }

func saturate(frequency float64) float64 {
	return frequency * (saturation + 1) / (frequency + saturation)
}

func (l list) find(doc int64) (posting, bool) {
	for _, postings := range [...][]posting{l.written, l.tools} {
		if i, _ := slices.BinarySearch(postings, posting(doc<<docShift)); i < len(postings) && postings[i].doc() == doc {
			return postings[i], true
		}
	}
	return 0, false
}

// Best returns the docs that score highest on their own words: k notes, k things said and k events of tools,
// so that no class is lost among another. Within a class the best is first, and of equals the newer.
func (m *Matches) Best(k int) (docs []int64) {
	for _, scores := range m.scores {
		docs = append(docs, highest(scores, k)...)
	}
	return docs
}

func highest(scores map[int64]float64, k int) []int64 {
	type scored struct {
		doc   int64
		score float64
	}
	order := func(a, b scored) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(max(b.doc, -b.doc), max(a.doc, -a.doc)))
	}
	var best []scored
	for doc, score := range scores {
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
		if all += l.weight; l.isKnown() {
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
	// Share is how much of the query it holds, by weight.
	Share float64
	// Rarity is the weight of those words, where a word that is in one record has 1.
	Rarity float64
}

// Overlap compares doc's own words with the query's.
func (m *Matches) Overlap(doc int64) Overlap {
	return m.overlap(func(i int) bool {
		_, ok := m.lists[i].find(doc)
		return ok
	})
}

func (m *Matches) overlap(holds func(list int) bool) Overlap {
	o := Overlap{Whole: true}
	var held, all float64
	for i, l := range m.lists {
		if l.term.Compound {
			continue
		}
		all += l.weight
		if holds(i) {
			o.Words++
			held += l.weight
		} else {
			o.Whole = false
		}
	}
	o.Share = held / cmp.Or(all, 1)
	o.Rarity = held / m.rarity(1)
	o.Whole = o.Whole && o.Rarity >= 0.5
	return o
}

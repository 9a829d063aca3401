package lexical

import (
	"math"
	"slices"
	"strings"
)

// A Part says how often a part of a record uses each of the query's terms.
// The index knows only whole records, so a part is read from its text.
type Part struct {
	matches *Matches
	counts  []int
}

// Read counts the query's terms in text.
func (m *Matches) Read(text string) Part {
	p := Part{m, make([]int, len(m.lists))}
	(&scanner{text: plain(text), single: true, emit: func(word string, _ bool) {
		if i := m.listOf(word); i >= 0 {
			p.counts[i]++
		}
	}}).scan()
	return p
}

// listOf returns the place of word's list, or -1. It stems only the words that begin like a term, and each once.
func (m *Matches) listOf(word string) int {
	if i, seen := m.spellings[word]; seen {
		return i
	}
	if m.spellings == nil {
		m.spellings = map[string]int{}
	}
	root, stemmed := regular(word), ""
	m.spellings[word] = -1
	for i, l := range m.lists {
		term := l.term.Text
		if !strings.HasPrefix(root, term[:max(1, len(term)-2)]) {
			continue
		}
		if stemmed == "" {
			stemmed = stem(word)
		}
		if stemmed == term {
			m.spellings[word] = i
		}
	}
	return m.spellings[word]
}

// Score is in the units of Matches.Score. Parts are of like length, so theirs does not count.
func (p Part) Score() (score float64) {
	for i, count := range p.counts {
		score += p.matches.lists[i].weight * saturate(float64(count)) / math.Sqrt(p.matches.squares)
	}
	return score
}

// Overlap compares the part's words with the query's.
func (p Part) Overlap() Overlap {
	return p.matches.overlap(func(i int) bool { return p.counts[i] > 0 })
}

// Beyond is Overlap for only those words that none of docs holds. They must be in order.
func (p Part) Beyond(docs []int64) Overlap {
	isOfDocs := func(entry posting) bool {
		_, found := slices.BinarySearch(docs, entry.doc())
		return found
	}
	return p.matches.overlap(func(i int) bool {
		return p.counts[i] > 0 && !slices.ContainsFunc(p.matches.lists[i].written, isOfDocs)
	})
}

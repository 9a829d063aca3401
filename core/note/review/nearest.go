package review

import (
	"cmp"
	"maps"
	"slices"

	"ecc/core/index/lexical"
)

// These keep the work for each note the same, however many there are.
const (
	maxNearest = 24
	maxSharers = 500 // A word that more summaries have says nothing of their subject.
)

// nearestBy returns a function that gives, for one of the texts, the others that share its rarest words.
func nearestBy(texts []string) func(i int) []int {
	terms := make([][]lexical.Term, len(texts))
	sharers := map[string][]int{}
	for i, text := range texts {
		terms[i] = lexical.QueryTerms(text)
		for _, term := range terms[i] {
			sharers[term.Text] = append(sharers[term.Text], i)
		}
	}
	return func(i int) []int {
		scores := map[int]float64{}
		for _, term := range terms[i] {
			if others := sharers[term.Text]; len(others) <= maxSharers {
				for _, j := range others {
					scores[j] += 1 / float64(len(others))
				}
			}
		}
		delete(scores, i)
		best := slices.SortedFunc(maps.Keys(scores), func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
		return best[:min(len(best), maxNearest)]
	}
}

package synthesis

import (
	"slices"
	"strings"
	"unicode"

	"ecc/core/english/likeness"
	"ecc/core/english/prose"
	"ecc/core/handoff"
	"ecc/core/model/embed"
	"ecc/internal/config"
)

// Two decisions are grouped above sameMeaning, or above sameSubject if they have the same terms.
// Hiding a rule costs more than showing it twice, so both are high.
const sameMeaning, sameSubject = 0.93, 0.6

// group is tier 2. Embeddings find the decisions that repeat each other.
func group(cfg config.Config, h handoff.Handoff) (handoff.Wording, error) {
	model, err := embed.Semantic(cfg)
	if err != nil {
		if model, _ = embed.Static(cfg); model == nil {
			return handoff.Wording{}, err
		}
	}
	var texts []string
	for _, d := range h.Decisions {
		texts = append(texts, d.Text)
	}
	vectors, err := model.Embed(texts)
	if err != nil {
		return handoff.Wording{}, err
	}
	w := handoff.Wording{Repeats: map[string]string{}}
	for i, earlier := range h.Decisions {
		for j := i + 1; j < len(h.Decisions); j++ {
			if repeats(h.Decisions[j].Text, earlier.Text, cosine(vectors[i], vectors[j])) {
				w.Repeats[earlier.Text] = h.Decisions[j].Text
			}
		}
	}
	return w, nil
}

// repeats guards against what embeddings cannot see: a negation, a number, or a name.
func repeats(later, earlier string, similarity float64) bool {
	const negations prose.Phrases = "not|no|never|dont|avoid|stop|without"
	a, b := prose.Words(later), prose.Words(earlier)
	if similarity < sameSubject || negations.In(a) != negations.In(b) || likeness.Compare(later, earlier, 0) == likeness.Contradiction {
		return false
	}
	ours, theirs := prose.Terms(a), prose.Terms(b)
	differing := slices.DeleteFunc(slices.Concat(ours, theirs), func(term string) bool {
		return slices.Contains(ours, term) && slices.Contains(theirs, term) || (negations + "|lets|always|ok|well").Is(term)
	})
	isName := func(term string) bool {
		return strings.ContainsFunc(term, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	return len(differing) == 0 || similarity >= sameMeaning && !slices.ContainsFunc(differing, isName)
}

func cosine(a, b []float32) float64 {
	var sum float64
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

// Package likeness tells whether a new note repeats an older one, contradicts it
// or neither. It reads each as a claim: a scope ("for billing"), a value
// ("Postgres") and a polarity.
//
// Embeddings put "use tabs" next to "never use tabs", so a model only ever widens
// the search for contradictions. A duplicate is decided by the words, since
// taking a note for one throws it away.
package likeness

import "slices"

// Verdict is how two notes relate.
type Verdict int

// The verdicts.
const (
	Distinct Verdict = iota
	Duplicate
	Contradiction
)

func (v Verdict) String() string { return [...]string{"distinct", "duplicate", "contradiction"}[v] }

// How much of two claims' words must be shared for them to be about the same
// thing: by words alone, and when a model finds the two similar.
const (
	sameSubject     = 0.66
	similarSubject  = 0.5
	similarMeanings = 0.75
)

// Compare relates two summaries. Similarity is their cosine, or 0 without a model.
func Compare(newer, older string, similarity float64) Verdict {
	a, b := read(newer), read(older)
	enough := sameSubject
	if similarity >= similarMeanings {
		enough = similarSubject
	}
	switch {
	case len(a.words) == 0 || len(b.words) == 0:
		if newer == older {
			return Duplicate
		}
	case a.repeats(b):
		return Duplicate
	case a.rejects(b), b.rejects(a), a.reorders(b), a.denies(b, enough), a.changesValue(b, enough):
		return Contradiction
	}
	return Distinct
}

// repeats reports whether a says all that b says, and nothing more.
func (a claim) repeats(b claim) bool {
	same := a.negated == b.negated && share(a.words, b.words) == 1 && share(a.rejected, b.rejected) == 1
	if a.ordered || b.ordered {
		return same && slices.Equal(a.words, b.words)
	}
	// "The API calls the worker" is not "the worker calls the API", but a phrase may move whole.
	return same && isRotation(a.words, b.words)
}

// rejects reports whether a turns down what b chooses, as "pnpm instead of npm" does to "use npm".
func (a claim) rejects(b claim) bool {
	isChosen := func(word string) bool { return slices.Contains(b.value, word) && !slices.Contains(a.words, word) }
	scopesAgree := len(a.scope) == 0 || len(b.scope) == 0 || within(a.scope, b.scope) >= similarSubject
	return !b.negated && scopesAgree && slices.ContainsFunc(a.rejected, isChosen)
}

// reorders reports whether both put the same things in order, but differently.
func (a claim) reorders(b claim) bool {
	return a.ordered && b.ordered && a.negated == b.negated && share(a.words, b.words) == 1 && !slices.Equal(a.words, b.words)
}

// denies reports whether one forbids what the other states.
func (a claim) denies(b claim, enough float64) bool {
	if a.negated == b.negated || differ(a.value, b.value) && share(a.scope, b.scope) == 1 || differ(a.condition, b.condition) {
		return false
	}
	return within(a.words, b.words) == 1 || share(a.words, b.words) >= enough
}

// changesValue reports whether both give the same thing different values.
func (a claim) changesValue(b claim, enough float64) bool {
	if a.negated != b.negated || differ(a.condition, b.condition) {
		return false
	}
	if differ(a.numbers, b.numbers) {
		return share(without(a.words, a.numbers), without(b.words, b.numbers)) >= enough
	}
	return !a.negated && differ(a.value, b.value) && !differ(a.scope, b.scope) && len(a.scope) > 0 && share(a.scope, b.scope) >= enough
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}

// differ reports whether each side has a word that the other lacks.
func differ(a, b []string) bool { return len(without(a, b)) > 0 && len(without(b, a)) > 0 }

// share is the fraction of all words that are on both sides; two empty sides share everything.
func share(a, b []string) float64 {
	if len(a)+len(b) == 0 {
		return 1
	}
	return 1 - float64(len(without(a, b))+len(without(b, a)))/float64(len(a)+len(b))
}

// within is the fraction of the shorter side's words that the other has.
func within(a, b []string) float64 {
	if len(b) < len(a) {
		a, b = b, a
	}
	return 1 - float64(len(without(a, b)))/float64(max(len(a), 1))
}

func isRotation(a, b []string) bool {
	for i := range a {
		// Turning two words round is a swap, not a moved phrase.
		if slices.Equal(slices.Concat(a[i:], a[:i]), b) && (i == 0 || len(a) > 2) {
			return true
		}
	}
	return false
}

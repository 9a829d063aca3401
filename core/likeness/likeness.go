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

const (
	// Two claims have one subject if this much of their words is shared, and
	// neither has a word in the place of one of the other's.
	sharedWords = 0.66
	// From this cosine on, one word in the place of another may be a synonym.
	sameMeaning = 0.9
)

// Compare relates two summaries. Similarity is their cosine, or 0 without a model.
func Compare(newer, older string, similarity float64) Verdict {
	a, b := read(newer), read(older)
	agree := func(a, b []string) bool {
		return share(a, b) >= sharedWords && (!differ(a, b) || similarity >= sameMeaning)
	}
	switch {
	case len(a.words) == 0 || len(b.words) == 0:
		if newer == older {
			return Duplicate
		}
	case a.repeats(b):
		return Duplicate
	case a.rejects(b), b.rejects(a), a.reorders(b), a.denies(b, agree), a.changesValue(b, agree):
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
	// "The API calls the worker" is not "the worker calls the API", but one phrase may move.
	return same && isOneMove(a.words, b.words)
}

// rejects reports whether a turns down what b chooses, as "pnpm instead of npm" does to "use npm".
func (a claim) rejects(b claim) bool {
	isChosen := func(word string) bool { return slices.Contains(b.value, word) && !slices.Contains(a.words, word) }
	scopesAgree := len(a.scope) == 0 || len(b.scope) == 0 || within(a.scope, b.scope) > 0
	return !b.negated && scopesAgree && slices.ContainsFunc(a.rejected, isChosen)
}

// reorders reports whether both put the same things in order, but differently.
func (a claim) reorders(b claim) bool {
	things := func(c claim) []string { return slices.DeleteFunc(slices.Clone(c.words), orderWord.Is) }
	return a.ordered && b.ordered && a.negated == b.negated && share(things(a), things(b)) == 1 &&
		slices.Equal(things(a), things(b)) == differ(a.words, b.words)
}

// denies reports whether one forbids what the other states.
func (a claim) denies(b claim, agree func(a, b []string) bool) bool {
	if a.negated == b.negated || differ(a.value, b.value) && share(a.scope, b.scope) == 1 || differ(a.condition, b.condition) {
		return false
	}
	return within(a.words, b.words) == 1 || agree(a.words, b.words)
}

// changesValue reports whether both give the same thing different values.
func (a claim) changesValue(b claim, agree func(a, b []string) bool) bool {
	if a.negated != b.negated || differ(a.condition, b.condition) {
		return false
	}
	if differ(a.numbers, b.numbers) {
		return agree(without(a.scope, a.numbers), without(b.scope, b.numbers))
	}
	return !a.negated && differ(a.value, b.value) && len(a.scope) > 0 && agree(a.scope, b.scope)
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

// isOneMove reports whether b is a with at most one run of words moved.
func isOneMove(a, b []string) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for i := range len(a) + 1 {
		if slices.Equal(slices.Concat(a[i:], a[:i]), b) {
			return true
		}
	}
	return false
}

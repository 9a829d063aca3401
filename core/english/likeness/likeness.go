// Package likeness tells whether a new note repeats an older one (repeat.go),
// contradicts it or neither. For a contradiction it reads each clause as a claim:
// a scope ("for billing"), a value ("Postgres") and a polarity.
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
	// A denial may add a word to a long claim. Adding more, it makes an exception.
	deniedWords = 0.85
	// A value has at most this many words. What is longer is a description, and two can both hold.
	valueWords = 3
	// From this cosine on, what one summary adds to the other's words is too slight to make it another subject.
	sameMeaning = 0.6
)

// Compare relates two summaries. Similarity is their cosine, or 0 without a model.
func Compare(newer, older string, similarity float64) Verdict {
	ours, theirs := split(newer), split(older)
	if newer == older || repeats(ours, theirs) {
		return Duplicate
	}
	as, bs := claims(ours), claims(theirs)
	for _, a := range as {
		// A clause that the other note also has is no quarrel with the rest of that note.
		if slices.ContainsFunc(bs, a.equal) {
			continue
		}
		for _, b := range bs {
			if !slices.ContainsFunc(as, b.equal) && a.contradicts(b, similarity >= sameMeaning) {
				return Contradiction
			}
		}
	}
	return Distinct
}

func (a claim) equal(b claim) bool {
	return a.denial == b.denial && slices.Equal(a.words, b.words) && slices.Equal(a.rejected, b.rejected)
}

// contradicts is told by alike whether a model finds the two summaries alike.
func (a claim) contradicts(b claim, alike bool) bool {
	agree := func(a, b []string) bool {
		return !differ(a, b) && (share(a, b) >= sharedWords || alike && share(a, b) > 0)
	}
	switch {
	case differ(a.condition, b.condition):
		return false
	case a.rejects(b), b.rejects(a), a.denies(b, alike), b.denies(a, alike):
		return true
	case a.negated() != b.negated():
		return false
	case a.negated() && (a.denial == "optional") != (b.denial == "optional"):
		return slices.Equal(a.words, b.words)
	}
	return a.reorders(b) || a.opposes(b) || a.changesAmount(b, agree) || a.changesValue(b, agree)
}

// rejects reports whether a turns down what b chooses, as "pnpm instead of npm" does to "use npm".
func (a claim) rejects(b claim) bool {
	rejected := without(a.rejected, a.words)
	scopesAgree := len(a.scope) == 0 || len(b.scope) == 0 || share(a.scope, b.scope) > 0
	return !b.negated() && scopesAgree && len(rejected) > 0 && len(without(rejected, b.value)) == 0 && len(b.value) <= valueWords
}

// denies reports whether a forbids what b states. The verb of "run the tests" is not needed in "skip the tests".
func (a claim) denies(b claim, alike bool) bool {
	if !a.negated() || b.negated() {
		return false
	}
	return len(without(a.words, b.words)) == 0 || !differ(a.words, b.words) && (alike || share(a.words, b.words) >= deniedWords)
}

// reorders reports whether both put the same things in order, but differently.
func (a claim) reorders(b claim) bool {
	return a.ordered && b.ordered && share(a.words, b.words) == 1 && !slices.Equal(a.words, b.words)
}

// opposes reports whether they differ in a pair of opposites, and little else.
func (a claim) opposes(b claim) bool {
	ours, theirs := without(a.words, b.words), without(b.words, a.words)
	if a.negated() || min(len(ours), len(theirs)) != 1 || len(ours)+len(theirs) > 3 || len(ours) == len(a.words) {
		return false
	}
	// "The client validates" is no quarrel with "the server validates": an opposite as the subject is another subject.
	subject := a.link != 0 && b.link != 0 && ours[0] == a.words[0] && differ(a.value, b.value)
	return !subject && slices.ContainsFunc(ours, func(x string) bool {
		return slices.ContainsFunc(theirs, func(y string) bool { return opposite(x, y) })
	})
}

// changesAmount reports whether both give the same thing different amounts or versions.
func (a claim) changesAmount(b claim, agree func(a, b []string) bool) bool {
	return differ(a.numbers, b.numbers) && agree(without(a.words, a.numbers), without(b.words, b.numbers))
}

// changesValue reports whether both give the same thing different values.
func (a claim) changesValue(b claim, agree func(a, b []string) bool) bool {
	if a.negated() || a.tellsOfWork || b.tellsOfWork || max(len(a.value), len(b.value)) > valueWords {
		return false
	}
	if !differ(a.value, b.value) || len(a.scope) == 0 || !agree(a.scope, b.scope) {
		return false
	}
	named := a.named && b.named
	switch {
	case a.link == stated || b.link == stated: // a thing can be both slow and untested
		return named || a.setting || b.setting
	case a.link == b.link:
		return true
	}
	// "At rest" and "with age" answer different questions, but "use X" can answer any.
	return (a.link == chosen || b.link == chosen) && (named || share(a.scope, b.scope) == 1)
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

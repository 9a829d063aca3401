package recall

import (
	"cmp"
	"slices"
	"strings"

	"ecc/core/index/lexical"
	"ecc/core/index/passage"
)

const (
	// passageShare is how much of a record's score for words is its best passage's. The rest is the whole
	// record's, since a passage seldom repeats the subject that its opening has named.
	passageShare = 0.5
	// repeatShare is the share of their words that two passages must have in common to be one repeated.
	repeatShare = 0.85
	// answerShare is how much of the query an approved note must hold to come first, as a share of what the fullest passage holds.
	answerShare = 0.75
	// leastAnswer is how much of the query it must hold in any case.
	leastAnswer = 0.35
)

// content is the text that r's passages are parts of.
func (r *record) content() string {
	if r.Doc < 0 {
		return r.note.Text()
	}
	return r.event.Content()
}

// choosePassage finds the part of an event that best fits the query, and scores the event by it.
// A note is written about one thing, and stays whole.
func (s *search) choosePassage(r *record) {
	if r.Doc < 0 {
		r.overlap = s.words.Overlap(r.Doc)
		return
	}
	content := r.content()
	var chosen lexical.Part
	r.passage, chosen = bestPassage(s.words, content)
	r.overlap = chosen.Overlap()
	r.words += s.scale.trust * passageShare * (chosen.Score() - s.words.Score(r.Doc, nil))
	if r.isTool() && s.isQuotedIn(r.passage.Of(content)) {
		r.standing = 1
	}
	r.score = s.score(r.candidate)
}

// bestPassage returns the first of the passages of text that fit the query best.
func bestPassage(words *lexical.Matches, text string) (passage.Span, lexical.Part) {
	var best passage.Span
	chosen := words.Read("")
	for i, span := range passage.Split(text) {
		if part := words.Read(span.Of(text)); i == 0 || part.Score() > chosen.Score() {
			best, chosen = span, part
		}
	}
	return best, chosen
}

// isQuotedIn reports whether the query is a phrase of text, as a pasted command or error is.
func (s *search) isQuotedIn(text string) bool {
	query := strings.TrimSpace(s.query)
	return strings.Contains(query, " ") && strings.Contains(text, query)
}

// promoteNotes puts first the approved notes that answer. A person has vouched for them, and
// by words alone a short note would lose to any of the hundred long replies on its subject.
func (s *search) promoteNotes(found []record) {
	var best, fullest float64
	for _, r := range found {
		if r.Doc > 0 {
			best = max(best, r.score)
		}
		if !r.isTool() || r.standing == 1 {
			fullest = max(fullest, r.overlap.Share)
		}
	}
	for _, r := range found {
		if r.note.Reviewed && r.note.Live() && r.overlap.Share >= max(leastAnswer, answerShare*fullest) {
			r.score = max(r.score, best+r.score/10)
		}
	}
}

func sortByScore(found []record) {
	slices.SortStableFunc(found, func(a, b record) int { return cmp.Compare(b.score, a.score) })
}

// collapse splits found into the records that say something new, and the events that repeat a better one.
func collapse(found []record) (distinct, repeats []record) {
	var seen []map[string]bool
	for _, r := range found {
		if r.Doc < 0 {
			distinct = append(distinct, r)
			continue
		}
		words := wordsOf(r.passage.Of(r.content()))
		if slices.ContainsFunc(seen, func(other map[string]bool) bool { return isRepeat(words, other) }) {
			repeats = append(repeats, r)
			continue
		}
		seen = append(seen, words)
		distinct = append(distinct, r)
	}
	return distinct, repeats
}

func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		words[word] = true
	}
	return words
}

func isRepeat(a, b map[string]bool) bool {
	both := 0
	for word := range a {
		if b[word] {
			both++
		}
	}
	return float64(both) >= repeatShare*float64(len(a)+len(b)-both)
}

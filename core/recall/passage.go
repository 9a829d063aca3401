package recall

import (
	"cmp"
	"slices"
	"strings"

	"ecc/core/index/passage"
)

const (
	// passageShare is how much of a record's score for words is its best passage's. The rest is the whole
	// record's, since a passage seldom repeats the subject that its opening has named.
	passageShare = 0.5
	// meaningShare is the same for its meaning.
	meaningShare = 0.5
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

// byPassage returns r once for each of the n parts of it that best fit the query, scored by that part. The best is first.
// A note is written about one thing, and stays whole.
func (s *search) byPassage(r record, n int) []record {
	content := r.content()
	spans := passage.Split(content)
	if r.Doc < 0 || len(spans) == 0 {
		r.passage = passage.Span{To: len(content)}
		r.overlap = s.words.Overlap(r.Doc)
		return []record{r}
	}
	wholeWords := s.words.Score(r.Doc, nil)
	parts := make([]record, len(spans))
	for i, span := range spans {
		c := *r.candidate
		words := s.words.Read(span.Of(content))
		c.words += s.scale.trust * passageShare * (words.Score() - wholeWords)
		if len(r.similarities) > 0 {
			c.similarity = max(0, r.similarityOf(i))
			c.meaning += meaningShare * (c.similarity - r.similarity)
		}
		if r.isTool() && s.isQuotedIn(span.Of(content)) {
			c.standing = 1
		}
		c.score = s.score(&c)
		parts[i] = record{candidate: &c, event: r.event, passage: span, overlap: words.Overlap()}
	}
	sortByScore(parts)
	return parts[:min(len(parts), n)]
}

// similarityOf returns that of c's passage i. The end of a very long record is not embedded, and counts as its farthest passage.
func (c *candidate) similarityOf(i int) float64 {
	if i < len(c.similarities) {
		return c.similarities[i]
	}
	return slices.Min(c.similarities)
}

// firstOfEach keeps each record's first place in found, and drops the records that are in taken.
func firstOfEach(found, taken []record) []record {
	seen := map[string]bool{}
	for _, r := range taken {
		seen[r.id()] = true
	}
	return slices.DeleteFunc(found, func(r record) bool {
		wasSeen := seen[r.id()]
		seen[r.id()] = true
		return wasSeen
	})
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
		if !r.note.Reviewed || !r.note.Live() {
			continue
		}
		if r.overlap.Share >= max(leastAnswer, answerShare*fullest) || r.isAnswer(found) {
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

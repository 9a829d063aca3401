package recall

import (
	"cmp"
	"slices"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
	"ecc/core/event"
	"ecc/core/index/lexical"
	"ecc/core/index/passage"
	"ecc/core/store"
)

const (
	// earlierPostings and earlierRecords are the work that a prompt may cost: entries of the index, and events read.
	earlierPostings = 4000
	earlierRecords  = 12
	// leastNews is the rarity of the words that a quote shares with the prompt and the context window has not
	// used. A prompt in the window's own words is about the work in hand, however well an old passage fits it.
	leastNews = 1.25
	// judgedBytes is about what is shown of each of two quotes.
	judgedBytes = 500
	// secondShare is how near the best a further quote must come.
	secondShare = 0.8
	// leastNewWords is how many words a quote must add to the prompt's. With fewer it is an echo, or a remark in passing.
	leastNewWords = 8
)

// A bar is how much of a prompt a quote must hold. The units are those of lexical.Overlap.
type bar struct{ share, rarity float64 }

var (
	questionBar = bar{share: 0.5, rarity: 1.4}
	// An order that opens a context window often takes up earlier work.
	openingBar = bar{share: 0.5, rarity: 2}
	// A later order is mostly about the work in hand, whatever else shares its words.
	laterBar = bar{share: 0.6, rarity: 2.5}
)

// A Quote is a passage of something that was said before.
type Quote struct {
	Event event.Event

	text    string
	passage passage.Span
	overlap lexical.Overlap
	score   float64
}

// Text returns the passage and what stands around it, in limit bytes unless the passage is longer, with … where it is cut.
func (q Quote) Text(limit int) string { return marked(q.text, q.passage.Widen(q.text, limit)) }

// Earlier returns up to two things that people and assistants said, outside session's context window, that are a strong
// match for prompt, best first. It is for hooks: it opens no model, and its work has a fixed budget.
func Earlier(db *store.DB, prompt, session string) ([]Quote, error) {
	s, ok := subjectOf(prompt)
	if !ok {
		return nil, nil
	}
	words, err := lexical.SearchSaid(db, s.terms, earlierPostings)
	if err != nil {
		return nil, err
	}
	window, _, err := store.One[[]int64](db, queries.Named("window"), store.Args{"session": session})
	if err != nil {
		return nil, err
	}
	slices.Sort(window)
	seqs := slices.DeleteFunc(words.Best(4*earlierRecords), func(seq int64) bool {
		_, inWindow := slices.BinarySearch(window, seq)
		return inWindow
	})
	if seqs, err = usersOwn(db, seqs); err != nil {
		return nil, err
	}
	quotes, err := readQuotes(db, words, seqs[:min(len(seqs), earlierRecords)])
	if err != nil {
		return nil, err
	}
	quotes = s.choose(quotes, words, s.bar(len(window) == 0))
	if len(quotes) == 0 || words.Read(quotes[0].Text(judgedBytes)).Beyond(window).Rarity < leastNews {
		return nil, nil
	}
	return quotes, nil
}

// usersOwn leaves out the events of other users, where a file has several.
func usersOwn(db *store.DB, seqs []int64) ([]int64, error) {
	if db.User == nil || len(seqs) == 0 {
		return seqs, nil
	}
	return store.All[int64](db, queries.Named("users-own"), store.Args{"seqs": seqs, "user": db.User})
}

func (s subject) bar(isOpening bool) bar {
	switch {
	case s.inquires:
		return questionBar
	case isOpening:
		return openingBar
	}
	return laterBar
}

// choose returns the best quote that may be told, if that clears the bar, and a second that comes near it and says something else.
func (s subject) choose(quotes []Quote, words *lexical.Matches, b bar) (chosen []Quote) {
	for _, q := range quotes {
		switch {
		case !s.isToldBy(q, words):
		case len(chosen) == 0 && (q.overlap.Share < b.share || q.overlap.Rarity < b.rarity):
			return nil
		case len(chosen) == 0:
			chosen = append(chosen, q)
		case q.score < secondShare*chosen[0].score:
			return chosen
		case q.overlap.Share >= secondShare*b.share && !isRepeat(q.words(), chosen[0].words()):
			return append(chosen, q)
		}
	}
	return chosen
}

func (q Quote) words() map[string]bool { return wordsOf(q.passage.Of(q.text)) }

// readQuotes returns the best passage of each event, best first.
func readQuotes(db *store.DB, words *lexical.Matches, seqs []int64) ([]Quote, error) {
	if len(seqs) == 0 {
		return nil, nil
	}
	events, err := event.Load(db, seqs)
	var newest store.Time
	for _, e := range events {
		newest = max(newest, e.Time)
	}
	quotes := make([]Quote, len(events))
	for i, e := range events {
		q := Quote{Event: e, text: e.Text}
		if e.Kind == event.Answer {
			q.text = e.Output + " → " + e.Text
		}
		var part lexical.Part
		q.passage, part = bestPassage(words, q.text)
		q.overlap = words.Read(q.Text(judgedBytes)).Overlap()
		q.score = passageShare*part.Score() + (1-passageShare)*words.Score(e.Seq, nil)
		q.score *= preference(&candidate{Doc: e.Seq, Time: e.Time, Length: len(q.text), InSession: true}, newest)
		quotes[i] = q
	}
	slices.SortStableFunc(quotes, func(a, b Quote) int { return cmp.Compare(b.score, a.score) })
	return quotes, err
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

// isToldBy reports whether q is a person's or an assistant's own words, and says something that the prompt does not.
func (s subject) isToldBy(q Quote, words *lexical.Matches) bool {
	e := q.Event
	if e.Mode != "" || !slices.Contains([]string{event.Prompt, event.Answer, event.Reply, event.Plan}, e.Kind) {
		return false
	}
	text := q.Text(judgedBytes)
	numbers := numbersIn(lexical.Terms(text))
	if slices.ContainsFunc(s.numbers, func(number string) bool { return !slices.Contains(numbers, number) }) {
		return false
	}
	if e.Kind == event.Prompt && !s.isInformedBy(q.text) {
		return false
	}
	shared := words.Share(text)
	return shared.Text-shared.Both >= max(leastNewWords, shared.Both)
}

// isInformedBy reports whether an earlier prompt is of use beside this one. A pasted log or a question
// is not. An order may answer a question, but tells another order nothing unless it sets a limit.
func (s subject) isInformedBy(earlier string) bool {
	sentences := prose.Sentences(earlier)
	has := func(is func(string) bool) bool {
		return slices.ContainsFunc(sentences, func(sentence prose.Sentence) bool { return is(sentence.Text) })
	}
	isPasted := 2*prose.Length(sentences) < len(earlier)
	if isPasted || has(directive.Asks) {
		return false
	}
	return s.inquires || has(directive.Restricts)
}

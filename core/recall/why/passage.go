package why

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"ecc/core/english/prose"
	"ecc/core/event"
	"ecc/core/index/lexical"
	"ecc/internal/text"
)

const (
	// saidAround an edit, on each side, is where its reason is looked for.
	saidAround = 40
	// maxPassageBytes holds a claim and the sentence that explains it.
	maxPassageBytes = 320
	maxQuotes       = 4
	// A passage of each earlier turn counts for this much of one in the turn after it.
	turnDecay = 0.6
	// A remark with this many messages between it and the edit counts for half.
	halfDistance = 6
	// reasonGain favours a passage that says why over one that only says what.
	reasonGain = 1.6
	// minShare of the best passage's score is the least that another needs.
	minShare = 0.4
)

// A passage is a few sentences of one message.
type passage struct {
	event event.Event
	text  string
	order int // in the conversation
	score float64
}

// A topic holds the terms of what is asked about, each with its weight.
type topic map[string]float64

// topic weighs the line above its surroundings, the file's name and the commit's subject.
func (q *inquiry) topic() topic {
	t := topic{}
	t.add(q.text, 1)
	t.add(q.near, 0.4)
	t.add(strings.TrimSuffix(path.Base(q.path), path.Ext(q.path)), 0.4)
	if q.line > 0 && len(q.commits) > 0 {
		t.add(q.commits[0].Subject(), 0.4)
	}
	return t
}

func (t topic) add(text string, weight float64) {
	for _, term := range lexical.QueryTerms(text) {
		t[term.Text] = max(t[term.Text], weight)
	}
}

// shared sums the weights of the terms that belong to the topic, each times its rarity if that is given.
func (t topic) shared(terms []string, rarity func(string) float64) (sum float64) {
	for _, term := range terms {
		weight := t[term]
		if weight > 0 && rarity != nil {
			weight *= rarity(term)
		}
		sum += weight
	}
	return sum
}

func termsOf(text string) (terms []string) {
	for _, term := range lexical.Terms(text) {
		terms = append(terms, term.Text)
	}
	return terms
}

// quotes returns the request that an edit answered, and then the passages that bear most on it, best first.
func (q *inquiry) quotes(anchor event.Event) ([]passage, error) {
	before, after, err := event.Around(q.db, anchor, event.Conversation, saidAround)
	if err != nil {
		return nil, err
	}
	if next := slices.IndexFunc(after, isPrompt); next >= 0 {
		after = after[:next]
	}
	about := q.topic()
	if anchor.Kind == event.Edit {
		about.add(anchor.Text, 0.2)
	}
	passages := split(slices.Concat(before, after))
	about.score(passages)

	weights, request := nearness(before, after)
	for i, p := range passages {
		passages[i].score *= weights[p.event.ID]
	}
	slices.SortStableFunc(passages, func(a, b passage) int { return cmp.Compare(b.score, a.score) })
	return choose(passages, request), nil
}

// nearness weighs each message by how close it is to an edit, and names the prompt that the edit answered.
func nearness(before, after []event.Event) (weights map[string]float64, request string) {
	said := slices.Concat(before, after)
	weights = map[string]float64{}
	weight := 1.0
	for i, e := range slices.Backward(said) {
		weights[e.ID] = weight
		closesTurn := i == len(said)-1 || isPrompt(said[i+1])
		if e.Kind == event.Reply && !closesTurn { // In a long turn, most of what is said on the way is about other edits.
			between := max(len(before)-1-i, i-len(before))
			weights[e.ID] /= 1 + float64(between)/halfDistance
		}
		if isPrompt(e) && !lexical.Vague(e.Text) { // After "go ahead", the reason is in the turn before.
			request = cmp.Or(request, e.ID)
			weight *= turnDecay
		}
	}
	return weights, request
}

func isPrompt(e event.Event) bool { return e.Kind == event.Prompt }

// choose takes from passages, which are best first, the best of the request and those near the best of all.
func choose(passages []passage, request string) (chosen []passage) {
	if i := slices.IndexFunc(passages, func(p passage) bool { return p.event.ID == request }); i >= 0 {
		chosen = append(chosen, passages[i])
	}
	for _, p := range passages {
		if len(chosen) == maxQuotes || p.score == 0 || p.score < minShare*passages[0].score {
			break
		}
		if !slices.ContainsFunc(chosen, func(other passage) bool { return other.text == p.text }) {
			chosen = append(chosen, p)
		}
	}
	return chosen
}

// score rates each passage by the topic's terms that it holds, of which those count most that few others hold.
func (t topic) score(passages []passage) {
	terms := make([][]string, len(passages))
	holders := map[string]int{}
	for i, p := range passages {
		terms[i] = termsOf(p.text)
		for _, term := range terms[i] {
			holders[term]++
		}
	}
	rarity := func(term string) float64 { return math.Log(1 + float64(len(passages))/float64(holders[term])) }
	for i, p := range passages {
		passages[i].score = t.shared(terms[i], rarity)
		if prose.GivesReason(p.text) {
			// A reason is often in other words than the code, so it counts for a little on its own.
			passages[i].score = (passages[i].score + 0.5) * reasonGain
		}
	}
}

// split cuts messages into passages, without their code and logs.
func split(said []event.Event) (passages []passage) {
	for _, e := range said {
		texts := paragraphs(e.Text)
		switch {
		case e.Kind == event.Answer:
			texts = []string{text.Clip(e.Output, maxPassageBytes/2) + " → " + e.Text}
		case len(texts) == 0 && isPrompt(e):
			texts = []string{e.Text} // A pasted error is a request too.
		}
		for _, said := range texts {
			passages = append(passages, passage{event: e, text: text.Clip(said, maxPassageBytes), order: len(passages)})
		}
	}
	return passages
}

// paragraphs joins the sentences of each paragraph or list item as far as they fit in a passage.
func paragraphs(text string) (texts []string) {
	var previous prose.Sentence
	for _, s := range prose.Sentences(text) {
		last := len(texts) - 1
		isLedIn := previous.Heading || strings.HasSuffix(previous.Text, ":")
		goesOn := s.Paragraph == previous.Paragraph && !s.Listed
		fits := last >= 0 && len(texts[last])+len(s.Text) < maxPassageBytes
		if fits && !s.Resumes && (goesOn || isLedIn) {
			texts[last] += " " + s.Text
		} else {
			texts = append(texts, s.Text)
		}
		previous = s
	}
	return texts
}

package handoff

import (
	"path"
	"slices"
	"strings"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
	"ecc/core/handoff/quote"
	"ecc/core/index/lexical"
)

// A prompt is about a piece of work if it has this many of the work's words, and they are this share of its own.
const leastShared, leastShare = 2, 0.4

// IsTakenUpBy reports whether a new session's prompt goes on with the work: it names nothing else, or it names this.
func (w Work) IsTakenUpBy(prompt string) bool {
	const maxUnclearWords = 2 // a longer prompt in an unknown language is more likely an order
	switch directive.IntentOf(prompt) {
	case directive.GoOn, directive.Assent:
		return true
	case directive.Step:
		if !strings.HasPrefix(prompt, "/") && len(subjectOf(prompt)) < leastShared {
			return true
		}
	case directive.Unclear:
		if len(quote.Words(prompt, 1)) <= maxUnclearWords {
			return true
		}
	}
	return w.IsSubjectOf(prompt)
}

// IsSubjectOf reports whether a prompt is about the work's goal, task, branch, open steps or failing checks.
func (w Work) IsSubjectOf(prompt string) bool {
	named := slices.Concat([]string{w.Goal, w.Task, w.Branch}, w.NextSteps, texts(w.Failing))
	for _, file := range w.Files[:min(len(w.Files), maxRequests)] {
		named = append(named, strings.TrimSuffix(path.Base(file), path.Ext(file)))
	}
	own := subjectOf(strings.Join(named, "\n"))
	asked := subjectOf(quote.Opening(prompt, quote.Prompt, maxItem))
	shared := 0
	for term := range asked {
		if own[term] {
			shared++
		}
	}
	isAllThatItNames := shared > 0 && shared == len(asked)
	return isAllThatItNames || shared >= leastShared && float64(shared) >= leastShare*float64(len(asked))
}

// subjectOf returns the terms of a text that name something. The words of an address mostly name its host.
func subjectOf(text string) map[string]bool {
	var names []string
	for word := range strings.FieldsSeq(prose.Words(text)) {
		if strings.Contains(word, "://") {
			word = path.Base(word)
		}
		if directive.Names(word) {
			names = append(names, word)
		}
	}
	terms := map[string]bool{}
	for _, term := range lexical.QueryTerms(strings.Join(names, " ")) {
		if !term.Compound {
			terms[term.Text] = true
		}
	}
	return terms
}

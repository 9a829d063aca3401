package lexical

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// A Term is one distinct word of a text, in the form that the index holds.
type Term struct {
	Text  string
	Count int
	// Compound marks a term that repeats others in joined or shortened form.
	Compound bool
}

// Terms returns the terms that a record is found by, in order of first use.
func Terms(text string) []Term {
	var c counter
	(&scanner{text: plain(text), single: true, emit: c.add}).scan()
	return c.terms
}

// QueryTerms returns the terms to look for. Words such as "the" and "when" are
// left out, unless the query has no others.
func QueryTerms(query string) []Term {
	var content, filler counter
	(&scanner{text: plain(query), emit: func(word string, compound bool) {
		if isFiller(word) {
			filler.add(word, compound)
		} else {
			content.add(word, compound)
		}
	}}).scan()
	if len(content.terms) == 0 {
		return filler.terms
	}
	return content.terms
}

// Vague reports whether query has only words that say nothing of a subject, as "ok, go ahead" has.
func Vague(query string) bool {
	vague := true
	(&scanner{text: plain(query), emit: func(word string, _ bool) { vague = vague && (isFiller(word) || isNudge(word)) }}).scan()
	return vague
}

// A counter collects distinct terms, and stems each spelling only once.
type counter struct {
	terms          []Term
	byWord, byTerm map[string]int
}

func (c *counter) add(word string, compound bool) {
	if c.byWord == nil {
		c.byWord, c.byTerm = map[string]int{}, map[string]int{}
	}
	i, seen := c.byWord[word]
	if !seen {
		term := stem(word)
		if i, seen = c.byTerm[term]; !seen {
			i = len(c.terms)
			c.byTerm[term] = i
			c.terms = append(c.terms, Term{Text: term, Compound: compound})
		}
		c.byWord[word] = i
	}
	c.terms[i].Count++
	c.terms[i].Compound = c.terms[i].Compound && compound
}

// stem reduces an English word to its root. The words of other languages pass almost unchanged.
func stem(word string) string {
	if len(word) > maxTermBytes {
		return strings.ToValidUTF8(word[:maxTermBytes], "")
	}
	env := snowballstem.NewEnv(regular(word))
	english.Stem(env)
	return env.Current()
}

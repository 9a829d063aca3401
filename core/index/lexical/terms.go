package lexical

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	lru "github.com/hashicorp/golang-lru/v2"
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
	const bytesPerTerm = 24 // About, in a short text.
	c := newCounter(min(len(text)/bytesPerTerm, 200))
	(&scanner{text: plain(text), single: true, emit: c.add}).scan()
	return c.terms
}

// QueryTerms returns the terms to look for. Words such as "the" and "when" are
// left out, unless the query has no others.
func QueryTerms(query string) []Term {
	content, filler := newCounter(0), newCounter(0)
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

func newCounter(expected int) *counter {
	return &counter{byWord: make(map[string]int, expected), byTerm: make(map[string]int, expected)}
}

func (c *counter) add(word string, compound bool) {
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

// stems holds the roots of recent words. A project's texts use the same few thousand over and over.
var stems, _ = lru.New[string, string](20_000) // It fails only for a size below 1.

// stem reduces an English word to its root. The words of other languages pass almost unchanged.
func stem(word string) string {
	if len(word) > maxTermBytes {
		return strings.ToValidUTF8(word[:maxTermBytes], "")
	}
	if root, known := stems.Peek(word); known {
		return root
	}
	word = strings.Clone(word) // Or it would keep its whole text alive.
	env := snowballstem.NewEnv(regular(word))
	english.Stem(env)
	stems.Add(word, env.Current())
	return env.Current()
}

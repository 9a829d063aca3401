package recall

import (
	"slices"
	"strings"
	"unicode"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
	"ecc/core/index/lexical"
)

// maxSubjectTerms is about what a passage can hold of a prompt. Of a longer one only the questions count.
const maxSubjectTerms = 24

// A subject is what a prompt is about, in the person's own words.
type subject struct {
	terms []lexical.Term
	// inquires means that the prompt asks to be told something.
	inquires bool
	// numbers are those that name one thing, as in "PR 175". A passage about PR 174 is no near match.
	numbers []string
}

// subjectOf reports false for a prompt that names none, such as a chore, an assent or a pasted log.
func subjectOf(prompt string) (subject, bool) {
	if directive.IntentOf(prompt) < directive.Statement {
		return subject{}, false
	}
	var all, questions []string
	for _, sentence := range prose.Sentences(withoutCommand(prompt)) {
		words := strings.Fields(sentence.Text)
		for i, word := range words {
			words[i] = lastName(word)
		}
		text := strings.Join(words, " ")
		all = append(all, text)
		if directive.Inquires(text) {
			questions = append(questions, text)
		}
	}
	text := strings.Join(all, " ")
	s := subject{terms: lexical.QueryTerms(text), inquires: len(questions) > 0}
	switch {
	case len(s.terms) > maxSubjectTerms:
		s.terms = lexical.QueryTerms(strings.Join(questions, " "))
	case !s.inquires: // Every task is fixed, committed and pushed.
		isRoutine := func(word string) bool { return !directive.Names(prose.Words(word)) }
		s.terms = lexical.QueryTerms(strings.Join(slices.DeleteFunc(strings.Fields(text), isRoutine), " "))
	}
	for i := range s.terms {
		s.terms[i].Count = 1 // A word that is typed twice is no more evidence.
	}
	s.numbers = numbersIn(s.terms)
	return s, len(s.terms) > 1 && len(s.terms) <= maxSubjectTerms
}

// withoutCommand drops the name of a slash command, as in "/review the parser". It says how to work and not on what,
// and is found in every reply that suggested it.
func withoutCommand(prompt string) string {
	words := strings.Fields(prompt)
	if len(words) == 0 || strings.LastIndexByte(words[0], '/') != 0 {
		return prompt
	}
	return strings.Replace(prompt, words[0], "", 1)
}

// lastName shortens an address or a long path to its end. The rest is shared by half of the project's, and would pass for evidence.
func lastName(word string) string {
	if strings.Count(word, "/") < 2 {
		return word
	}
	word = strings.TrimRight(word, "/")
	return word[strings.LastIndexByte(word, '/')+1:]
}

func numbersIn(terms []lexical.Term) (numbers []string) {
	for _, term := range terms {
		isNumber := !strings.ContainsFunc(term.Text, unicode.IsLetter) && strings.ContainsFunc(term.Text, unicode.IsDigit)
		if isNumber && !term.Compound {
			numbers = append(numbers, term.Text)
		}
	}
	return numbers
}

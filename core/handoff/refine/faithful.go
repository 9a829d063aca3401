package refine

import (
	"slices"
	"strings"
	"unicode"

	"ecc/core/english/prose"
)

// The word lists are English. In another language every word is a term, which only makes the checks stricter.
const (
	// glue may be added or left out.
	glue prose.Phrases = "a|an|the|this|that|these|those|it|its|them|they|i|im|we|were|you|me|us|our|your|my|their|user|" +
		"is|are|be|do|does|have|has|of|in|on|at|for|with|by|as|and|so|then|there|here|just|also|please|thanks|ok|okay|" +
		"well|really|very|actually|basically|lets|let|use|using|should|must|will|ill|can|could|would|want|wants|need|needs|to"
	// negations turn round the term after them.
	negations prose.Phrases = "no|not|never|dont|doesnt|didnt|cant|cannot|wont|shouldnt|mustnt|isnt|arent|without|" +
		"avoid|stop|drop|remove|instead|rather|neither|nor"
	// hinges limit a statement, so it is false without them.
	hinges prose.Phrases = "if|unless|until|when|only|except|before|after|or|but|maybe|might|perhaps|now|today|from|than"
)

// negated is put before a term that a negation governs, so that "not npm" and "npm" differ.
const negated = "¬"

// terms returns the words of text that carry its meaning, in order.
func terms(text string) []string {
	var found []string
	sign := ""
	for _, field := range strings.Fields(strings.ToLower(text)) {
		word := strings.NewReplacer("'", "", "’", "").Replace(strings.Trim(field, ".,;:!?\"`()*“”"))
		switch {
		case word == "no" && strings.HasSuffix(field, ","): // "No, use tabs" negates nothing that follows.
		case negations.Is(word):
			sign = negated
		case word != "" && !glue.Is(word):
			found, sign = append(found, sign+word), ""
		}
	}
	if sign != "" {
		found = append(found, sign)
	}
	return found
}

// concerns reports whether text is about the line: half its terms, or half the line's, are in the other.
func concerns(text string, l line) bool {
	said, written := terms(l.text), terms(text)
	shared := 0
	for _, term := range written {
		if slices.Contains(said, term) {
			shared++
		}
	}
	return shared > 0 && 2*shared >= min(len(said), len(written))
}

// faithful reports whether text says what the line says. It must keep the
// line's terms in their order, may take others only from the sentence before,
// and may leave out a third at most, and none that the meaning hangs on.
func faithful(text string, l line) bool {
	said, written := terms(l.text), terms(text)
	kept, ok := align(written, said, slices.DeleteFunc(terms(l.before), isLogic))
	if !ok || len(written) == 0 {
		return false
	}
	dropped := 0
	for i, term := range said {
		if kept[i] {
			continue
		}
		// A word's neighbours are the subject of its negation, and the matter of its condition.
		if slices.ContainsFunc(said[max(0, i-1):min(len(said), i+2)], isLogic) || isName(term, l.text) {
			return false
		}
		dropped++
	}
	// Leaving one word out and bringing another in would be a substitution.
	return 3*dropped <= len(said) && (dropped == 0 || len(written) == len(said)-dropped)
}

// titles reports whether text is a short run of the line's terms, in their order.
func titles(text string, l line) bool {
	const maxTitle = 100
	written := terms(text)
	_, ok := align(written, terms(l.text), nil)
	return ok && len(written) >= minTerms && len(text) <= maxTitle
}

// align matches written against said from left to right, and returns which of
// said it kept. It fails at a term that is neither next in said nor among the extras.
func align(written, said, extras []string) (kept []bool, ok bool) {
	kept = make([]bool, len(said))
	next := 0
	for _, term := range written {
		if i := slices.Index(said[next:], term); i >= 0 {
			kept[next+i], next = true, next+i+1
		} else if slices.Contains(said, term) || !slices.Contains(extras, term) {
			return nil, false
		}
	}
	return kept, true
}

func isLogic(term string) bool { return strings.HasPrefix(term, negated) || hinges.Is(term) }

// isName reports whether a term of text is a number, a path, an identifier or a proper noun.
func isName(term, text string) bool {
	return strings.ContainsFunc(term, func(r rune) bool { return !unicode.IsLower(r) }) ||
		(!strings.Contains(text, term) && !strings.HasPrefix(strings.ToLower(text), term))
}

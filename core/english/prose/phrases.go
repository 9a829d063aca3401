package prose

import (
	"strings"
	"unicode"
)

// Words returns text in the form that Phrases match: lower-case words between single spaces, without apostrophes.
// Punctuation inside a word stays, so "os.path" and "async/await" are one word each.
func Words(text string) string {
	text = strings.Map(func(r rune) rune {
		switch r {
		case '\'', '’':
			return -1
		case ',', ';', '—':
			return ' '
		}
		return unicode.ToLower(r)
	}, text)
	var words []string
	for field := range strings.FieldsSeq(text) {
		if word := strings.TrimFunc(field, outsideWord); word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func outsideWord(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '+' && r != '#'
}

// Phrases is a list of alternatives separated by "|", each written as Words would return it.
// Being a constant, it costs a hook nothing at start, as a regular expression would.
type Phrases string

// Is reports whether words is exactly one of the phrases.
func (p Phrases) Is(words string) bool {
	rest, ok := p.Cut(words)
	return ok && rest == ""
}

// Opens reports whether words begins with one of the phrases.
func (p Phrases) Opens(words string) bool {
	_, ok := p.Cut(words)
	return ok
}

// Cut removes the longest phrase that words begins with.
func (p Phrases) Cut(words string) (rest string, ok bool) {
	first, _, _ := strings.Cut(words, " ")
	longest := 0
	for list := string(p); first != ""; { // only phrases that begin with the first word need a look
		i := strings.Index(list, first)
		if i < 0 {
			break
		}
		phrase, others, _ := strings.Cut(list[i:], "|")
		n, whole := len(phrase), i == 0 || list[i-1] == '|'
		if whole && n > longest && strings.HasPrefix(words, phrase) && (n == len(words) || words[n] == ' ') {
			longest = n
		}
		list = others
	}
	return strings.TrimPrefix(words[longest:], " "), longest > 0
}

// Trim removes phrases from the beginning of words for as long as there are any.
func (p Phrases) Trim(words string) string {
	for ok := true; ok; {
		words, ok = p.Cut(words)
	}
	return words
}

// In reports whether one of the phrases occurs in words.
func (p Phrases) In(words string) bool {
	_, _, ok := p.Split(words)
	return ok
}

// Split cuts words around the first phrase that occurs in it. With none, before is all of words.
func (p Phrases) Split(words string) (before, after string, ok bool) {
	padded := " " + words + " "
	at, length := len(padded), 0
	for phrase := range strings.SplitSeq(string(p), "|") {
		if phrase == "" || !strings.Contains(words, phrase) {
			continue
		}
		if i := strings.Index(padded, " "+phrase+" "); i >= 0 && (i < at || i == at && len(phrase) > length) {
			at, length = i, len(phrase)
		}
	}
	if length == 0 {
		return words, "", false
	}
	return strings.TrimSpace(padded[:at]), strings.TrimSpace(padded[at+1+length:]), true
}

// Terms returns the words that name something, in order: no articles, pronouns or words of politeness.
func Terms(words string) []string {
	var terms []string
	for word := range strings.FieldsSeq(words) {
		if !empty.Is(word) {
			terms = append(terms, word)
		}
	}
	return terms
}

const empty Phrases = "a|an|the|this|that|these|those|it|its|them|they|one|ones|i|im|we|you|me|us|our|your|my|their|" +
	"is|are|was|be|been|do|does|did|have|has|to|of|in|on|at|for|from|with|by|as|and|or|but|so|if|then|than|there|here|" +
	"all|any|some|both|each|just|only|also|too|now|again|instead|please|thanks|anymore|ever|after|really|very|" +
	"use|using|used|thing|things|stuff|way|approach|idea|option|plan|suggestion|solution|something|anything|everything|" +
	"first|second|third|last|latter|former|other|two|three|same|what|which|yet|everywhere|entirely|completely"

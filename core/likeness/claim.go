package likeness

import (
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"ecc/core/prose"
)

// A claim is a summary's stems, by the part that they play.
type claim struct {
	words     []string // all that carry meaning, in order, but for the rejected
	scope     []string // what it is about
	value     []string // what it says of that
	condition []string // the part of the scope after "for", "when" and the like
	numbers   []string // those that are not in the condition
	rejected  []string // what it turns down: "instead of npm"
	negated   bool
	ordered   bool // it puts things in a sequence or a direction
}

const (
	filler prose.Phrases = "a|an|the|we|our|us|i|it|its|this|that|these|those|do|does|will|please|always|must|should|shall|" +
		"have|has|need|needs|decided|agreed|now|all|every|each|any|ever|of|and|also|just|project|team"
	negator prose.Phrases = "not|no|never|dont|doesnt|didnt|isnt|arent|wont|cant|cannot|mustnt|shouldnt|avoid|stop|stopped|" +
		"drop|dropped|without|disable|disabled|off|forbid|forbidden|ban|banned|disallow|disallowed|optional|longer"
	// These affirm, as their opposites among the negators deny, and add nothing else.
	affirmer prose.Phrases = "enable|enabled|allow|allowed|required|mandatory|turn|turned|may|can"
	chooser  prose.Phrases = "use|uses|using|used|prefer|prefers|choose|chose|pick|picked|adopt|adopted|standardise|standardize|switch|switched"
	copula   prose.Phrases = "is|are|be|lives|live|runs|listens|expires|expire|defaults|goes|go|stays|stay"
	// A place word leads from the scope to the value: "store sessions in Redis".
	placeWord     prose.Phrases = "in|into|with|to|via|on|at|as|over|through|under"
	conditionWord prose.Phrases = "for|when|if|unless|during|while|except"
	orderWord     prose.Phrases = "before|after|from|then|than|above|below"
	contrast      prose.Phrases = "instead of|rather than|in place of|but not|and not"
)

func read(summary string) claim {
	var c claim
	words := prose.Words(strings.NewReplacer(spelledOut...).Replace(strings.ToLower(summary)))
	separators := contrast
	if chooser.In(words) {
		separators += "|over"
	}
	kept, rest, _ := separators.Split(words)
	rejected, _, _ := (conditionWord + "|" + placeWord).Split(rest)
	for word := range strings.FieldsSeq(rejected) {
		if !filler.Is(word) {
			c.rejected = append(c.rejected, stem(word))
		}
	}
	c.assign(strings.Fields(kept + " " + strings.TrimPrefix(rest, rejected)))
	return c
}

// spelledOut has pairs for the signs that prose.Words would drop, but which change
// the claim: C against C++, < against >, "tabs, not spaces" against "not tabs".
var spelledOut = []string{
	", not ", " instead of ", "++", "plusplus", "#", "sharp", "<", " below ", ">", " above ",
	"!=", " not ", "%", " percent ", " -", " dash",
}

type part int

const (
	scope part = iota
	value
	condition
)

func (c *claim) assign(words []string) {
	now := scope
	for i, word := range words {
		switch {
		case negator.Is(word):
			c.negated = !c.negated || word == "longer"
		case filler.Is(word), affirmer.Is(word):
		case conditionWord.Is(word):
			now = condition
			if word == "unless" || word == "except" {
				c.add(word, now)
			}
		case copula.Is(word) && len(c.words) > 0 && slices.ContainsFunc(words[i:], placeWord.Is):
			// In "sessions are stored in Redis" the value comes after the place word.
		case chooser.Is(word), copula.Is(word) && len(c.words) > 0:
			now = value
		case placeWord.Is(word) && now == scope:
			now = value
		case placeWord.Is(word):
			if now == value && len(c.value) > 0 && len(c.scope) == 0 {
				now = condition // "use Redis in production"
			}
		default:
			c.ordered = c.ordered || orderWord.Is(word)
			c.add(word, now)
		}
	}
}

func (c *claim) add(word string, to part) {
	isNumber := strings.ContainsFunc(word, unicode.IsDigit)
	word = stem(word)
	c.words = append(c.words, word)
	switch to {
	case value:
		c.value = append(c.value, word)
	case condition:
		c.condition = append(c.condition, word)
		fallthrough
	case scope:
		c.scope = append(c.scope, word)
	}
	if isNumber && (to != condition || unicode.IsDigit(rune(word[0])) && len(c.value) == 0) {
		c.numbers = append(c.numbers, word)
	}
}

// stem leaves identifiers and acronyms alone: "logs" is "log", but "https" is not "http".
func stem(word string) string {
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) || len(word) < 4 || orderWord.Is(word) || !strings.ContainsAny(word, "aeiouy") {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

package likeness

import (
	"slices"
	"strings"
)

// maxClaims bounds the work for a summary that is a whole paragraph.
const maxClaims = 4

// A claim is the stems of one clause, by the part that they play.
type claim struct {
	words       []string // all that carry meaning, in order, but for the rejected
	scope       []string // what it is about
	value       []string // what it says of that
	condition   []string // the part of the scope after "for", "when" and the like
	numbers     []string // amounts and versions, each with its unit
	rejected    []string // what it turns down: "instead of npm"
	link        link     // how the value is tied to the scope
	named       bool     // the value is written like a name
	denial      string   // the word that negates it, if any
	ordered     bool     // it puts things in a sequence or a direction
	tellsOfWork bool     // it tells of a piece of work, not of how things are
	setting     bool     // the scope can have only one value
}

type link int

const (
	chosen link = iota + 1 // use Redis
	stated                 // the store is Redis
	placed                 // sessions in Redis
	aided                  // lock with Redis
)

func (c claim) negated() bool { return c.denial != "" }

// claims reads each clause of a summary, without its reason.
func claims(words []word) (all []claim) {
	for len(words) > 0 && len(all) < maxClaims {
		end := 1
		for end < len(words) && !words[end-1].stop && !opensClause(words[end-1], words[end]) {
			end++
		}
		clause := words[:end]
		if reason := slices.IndexFunc(clause, func(w word) bool { return reasonWord.Is(w.text) }); reason >= 0 {
			clause = clause[:reason]
		}
		if c := read(clause); len(c.words) > 0 {
			all = append(all, c)
		}
		words = words[end:]
	}
	return all
}

func opensClause(before, w word) bool {
	return (before.pause || before.text == "and" || before.text == "but") && (negator + "|use|enable|always|do").Is(w.text)
}

func read(words []word) claim {
	var c claim
	words, rejected := cutRejected(words)
	for _, w := range rejected {
		if !filler.Is(w.text) {
			c.rejected = append(c.rejected, stem(w.text))
		}
	}
	for now, i := scope, 0; i < len(words); i++ {
		switch w := words[i]; {
		case isAmount(words, i, now):
			amount := w.text
			if i+1 < len(words) && isUnit(words[i+1].text) {
				i++
				amount += " " + stem(words[i].text)
			}
			c.words, c.numbers = append(c.words, amount), append(c.numbers, amount)
		case negator.Is(w.text) && now != condition:
			c.denial = map[bool]string{false: w.text}[c.negated()]
		case filler.Is(w.text), affirmer.Is(w.text):
		default:
			now = c.take(words[i:], now)
		}
	}
	return c
}

// cutRejected takes out what a clause turns down: "B instead of A", "switch from A to B", "replace A with B".
func cutRejected(words []word) (kept, rejected []word) {
	for i, w := range words {
		start := i + 1
		switch {
		case changer.Is(w.text) && start < len(words) && words[start].text == "from":
			start++
		case w.text != "instead" && w.text != "replace" && w.text != "replaced":
			continue
		}
		end := start
		for end < len(words) && !preposition.Is(words[end].text) {
			end++
		}
		if w.text == "instead" {
			return slices.Concat(words[:i], words[end:]), words[start:end]
		}
		return slices.Concat(words[:i], []word{{text: "use"}}, words[min(end+1, len(words)):]), words[start:end]
	}
	return words, nil
}

// isAmount reports whether words[i] says how much or which version, rather than which thing is meant.
func isAmount(words []word, i int, now part) bool {
	w, rest := words[i], words[i+1:]
	switch {
	case !w.numeric():
		return false
	case len(rest) > 0 && isUnit(rest[0].text):
		return true
	case now == condition, i > 0 && label.Is(words[i-1].text):
		return false
	}
	if i == 1 && len(rest) > 1 && !strings.Contains(w.text, ".") && isVerb(rest[0].text) && slices.ContainsFunc(rest, word.numeric) {
		return false // "rack 4 holds 12 drives"
	}
	// In "worker 2 listens on port 7002", the 2 is part of the subject.
	subject := i > 0 && now == scope && len(rest) > 1 && (copula + "|use|has").Is(rest[0].text) && !strings.Contains(w.text, ".")
	return !subject || len(rest) == 2 && (affirmer+"|"+negator+"|supported").Is(rest[1].text)
}

type part int

const (
	scope part = iota
	value
	condition
)

// take files the first of words, and returns the part that the next belongs to.
func (c *claim) take(words []word, now part) part {
	w := words[0]
	ties := map[bool]link{true: placed, false: aided}[placeWord.Is(w.text)]
	switch {
	case conditionWord.Is(w.text):
		if w.text == "unless" || w.text == "except" {
			c.add(w, condition)
		}
		return condition
	case w.text == "use", changer.Is(w.text) && len(words) > 1 && words[1].text == "to":
		return c.open(chosen, now)
	case copula.Is(w.text) && !w.name && len(c.words) > 0:
		if len(words) > 1 && (preposition.Is(words[1].text) || isParticiple(words[1].text)) {
			return now // in "sessions are stored in Redis" the value comes later
		}
		return c.open(stated, now)
	case preposition.Is(w.text):
		if now == value && len(c.value)+len(c.numbers) > 0 {
			return condition // "use Redis in production"
		}
		return c.open(ties, now)
	}
	c.ordered = c.ordered || orderWord.Is(w.text)
	c.add(w, now)
	return now
}

// isVerb guesses from the ending, which a plural shares.
func isVerb(text string) bool { return strings.HasSuffix(text, "s") || isParticiple(text) }

func isParticiple(text string) bool {
	return strings.HasSuffix(text, "ed") || slices.Contains([]string{"store", "write", "build", "send", "throw", "run", "show", "set", "read"}, text)
}

func (c *claim) open(by link, now part) part {
	if now == scope {
		c.link, now = by, value
	}
	return now
}

func (c *claim) add(w word, to part) {
	s := stem(w.text)
	c.tellsOfWork = c.tellsOfWork || len(c.words) == 0 && workVerb.Is(w.text)
	c.words = append(c.words, s)
	switch to {
	case value:
		c.value, c.named = append(c.value, s), c.named || w.name
	case condition:
		c.condition = append(c.condition, s)
		fallthrough
	case scope:
		c.scope, c.setting = append(c.scope, s), c.setting || setting.Is(w.text)
	}
}

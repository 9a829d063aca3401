package directive

import (
	"slices"
	"strings"

	"ecc/core/english/prose"
)

// A rule is one way of phrasing a directive. A clause fits if it reads: lead, verb, object.
type rule struct {
	kind    Kind
	lead    prose.Phrases // if set, one of these must come first
	verb    prose.Phrases
	subject bool          // the verb follows a subject, which counts as part of the object
	order   bool          // the object must begin with a verb in the imperative
	with    prose.Phrases // if set, the object must hold one of these
	unless  prose.Phrases // the object must not begin with one of these
	effect  effect

	polite  bool // also as a question: "can you use X instead?"
	bare    bool // the object may name nothing
	passing bool // as often an order for the moment, so never clear
	request bool // also asks for work
}

// A fit is a clause from its verb on, and the object alone.
type fit struct{ clause, object string }

// match reports whether the clause fits.
func (r rule) match(clause string) (m fit, ok bool) {
	clause = fillers.Trim(clause)
	if strings.HasPrefix(clause, "no ") && !r.verb.Opens(clause) { // an interjection, except in "no more mocks"
		clause = (fillers + "|no").Trim(clause)
	}
	if r.polite {
		clause = fillers.Trim(politely.Trim(clause))
	}
	if r.lead != "" {
		if clause, ok = r.lead.Cut(strings.TrimPrefix(clause, "i think ")); !ok {
			return m, false
		}
		clause = adverbs.Trim(clause)
	}
	subject, object := "", ""
	if r.subject {
		subject, object, ok = r.verb.Split(clause)
		ok = ok && subject != "" && strings.Count(subject, " ") < maxSubject && !guessing.In(subject)
	} else {
		object, ok = r.verb.Cut(clause)
	}
	if !ok || r.unless.Opens(object) || r.with != "" && !r.with.In(object) || r.order && !imperative(adverbs.Trim(object), r.effect == bans) {
		return m, false
	}
	object = strings.TrimSpace(subject + " " + object)
	return fit{clause, object}, r.bare || names(object)
}

// imperative reports whether words begin with a verb in its base form. After "never" or "don't" nearly any
// uninflected word is one. Elsewhere, as in "always null", an unknown word is one only before an article.
func imperative(words string, negated bool) bool {
	verb, rest, _ := strings.Cut(words, " ")
	switch {
	case actions.Is(verb):
		return true
	case rest == "", notOrders.Is(verb), len(prose.Terms(verb)) == 0:
		return false
	case strings.HasSuffix(verb, "ed"), strings.HasSuffix(verb, "ing"), strings.HasSuffix(verb, "s") && !strings.HasSuffix(verb, "ss"):
		return false
	}
	return negated || prose.Phrases("the|a|an|all|every|each|your").Opens(rest)
}

const maxSubject = 7 // words; a longer run before "must" is seldom just its subject

// names reports whether an object says what it means, unlike "that" or "option 2".
func names(object string) bool {
	object, _, _ = reasons.Split(object)
	return slices.ContainsFunc(prose.Terms(object), func(term string) bool { return len(term) > 1 && !hedges.Is(term) })
}

// isInquiry reports whether "use" only says how to look into something.
func isInquiry(m fit) bool { return strings.HasPrefix(m.clause, "use ") && inquiring.In(m.object) }

// isStep reports whether "use" may only say how to do the job in hand: "use sed to rename it".
func isStep(m fit) bool {
	return strings.HasPrefix(m.clause, "use ") && strings.Contains(m.object, " to ")
}

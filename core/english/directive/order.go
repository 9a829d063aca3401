package directive

import (
	"slices"
	"strings"

	"ecc/core/english/prose"
)

// An Order is a clause that tells the assistant to do something.
type Order struct {
	Text     string // the clause, word for word
	Sentence string
	// IsRider is set if it is not what the prompt opens with. How a person likes work done is usually tacked on:
	// "add the page, and update the changelog".
	IsRider bool
	Terms   []string // its words that name something
}

// joints are where a sentence can be cut into clauses that read well alone.
var joints = strings.NewReplacer(", ", "\n", "; ", "\n", " - ", "\n", " and ", "\n", " then ", "\n", " but ", "\n")

// Orders returns the orders in what a person typed that could be a way of working.
func Orders(prompt string) []Order {
	const stressing prose.Phrases = "i think|make sure|be sure"
	var orders []Order
	isRider := false
	for _, sentence := range Typed(prompt) {
		for clause := range strings.SplitSeq(joints.Replace(sentence), "\n") {
			words := (fillers + "|" + stressing).Trim(prose.Words(clause))
			asked := wanting.Trim(politely.Trim(words))
			act := (fillers + "|" + stressing + "|" + adverbs).Trim(asked)
			terms := prose.Terms(act)
			isOrder := asked != words || !Asks(clause) && (working.Opens(act) || imperative(act, false))
			if isOrder && !isOccasional(act) {
				orders = append(orders, Order{Text: lastWords(clause, act), Sentence: sentence, IsRider: isRider, Terms: terms})
			}
			isRider = isRider || slices.ContainsFunc(terms, saysSomething)
		}
	}
	return orders
}

func saysSomething(term string) bool { return !agreeing.Is(term) }

// isOccasional reports whether an order is for the person to give each time, however often they do: to go on,
// to look into something, or to push, merge or open a pull request.
func isOccasional(act string) bool {
	const shipping prose.Phrases = "push|merge|pr"
	terms := prose.Terms(act)
	onlyShips := shipping.In(act) && !slices.ContainsFunc(terms, Names)
	return onlyShips || inquiring.Opens("to "+act) || !slices.ContainsFunc(terms, saysSomething)
}

// lastWords returns the end of a clause that words, as prose.Words gives them, were made of.
func lastWords(clause, words string) string {
	fields := strings.Fields(clause)
	for len(fields) > 1 && len(prose.Words(strings.Join(fields[1:], " "))) >= len(words) {
		fields = fields[1:]
	}
	return strings.TrimRight(strings.Join(fields, " "), ".!? ")
}

// Typed returns the sentences of a prompt that can speak for the person beyond this task. It is stricter than OwnWords:
// it ends at a pasted terminal session, and finds none in a script's prompt, which dictates the exact answer.
func Typed(prompt string) []string {
	const answering, exactly prose.Phrases = "reply|respond|answer|return|output", "only|exactly|exact"
	for _, mark := range []string{"❯ ", "➜ ", "\n$ "} {
		prompt, _, _ = strings.Cut("\n"+prompt, mark)
	}
	var typed []string
	for _, sentence := range OwnWords(prompt) {
		words := prose.Words(sentence.Text)
		if rest, ok := answering.Cut(words); ok && exactly.Opens(prose.Phrases("with|the").Trim(rest)) && !Generalises(sentence.Text) {
			return nil
		}
		if !supposing.Opens(fillers.Trim(words)) {
			typed = append(typed, sentence.Text)
		}
	}
	return typed
}

const universal prose.Phrases = "always|never|from now on|going forward"

// Outlasts reports whether a directive of a prompt may be meant for more than its task. In a long prompt, which is
// a task's specification or a paste, it has to say so.
func Outlasts(sentence, prompt string) bool {
	const wholeProject prose.Phrases = "project|repo|repository|codebase"
	words := prose.Words(sentence)
	if !slices.ContainsFunc(Typed(prompt), func(typed string) bool { return prose.Words(typed) == words }) {
		return false
	}
	if _, isMemo := Memo(sentence); isMemo || universal.In(words) {
		return true
	}
	_, place, isLocal := prose.Phrases("on this|in this|for this").Split(words)
	return len(prompt) <= longPrompt && (!isLocal || wholeProject.Opens(place))
}

// Generalises reports whether a sentence says what should hold in every case: "we should not store any addresses".
func Generalises(sentence string) bool {
	const (
		obliging prose.Phrases = "should|shouldnt|must|mustnt|better|has to|have to|i want|we want|dont want"
		denying  prose.Phrases = "not|shouldnt|mustnt|dont"
		sweeping prose.Phrases = "ever|any|anything|anywhere|at all"
	)
	words := prose.Words(unquote(sentence))
	_, obliged, isObligation := obliging.Split(words)
	isUniversal := universal.In(obliged) || denying.In(words) && sweeping.In(obliged)
	return isObligation && isUniversal && !Asks(sentence) && !prose.Phrases("if|would").In(words) && len(sentence) <= maxSentence
}

// Memo returns what a sentence such as "remember: the API is frozen" asks to have kept.
func Memo(sentence string) (memo string, ok bool) {
	for _, lead := range []string{"remember:", "remember this:", "remember that "} {
		at := strings.Index(strings.ToLower(sentence), lead)
		if at >= 0 && at+len(lead) <= len(sentence) && fillers.Trim(prose.Words(sentence[:at])) == "" && !strings.HasSuffix(sentence, "?") {
			memo = strings.TrimSpace(sentence[at+len(lead):])
		}
	}
	return memo, memo != ""
}

// Objects reports whether a sentence turns down what the assistant did, and says something besides.
func Objects(sentence string) bool {
	const leastTerms = 3
	words := prose.Words(sentence)
	return objecting.Opens(words) && !Asks(sentence) && len(prose.Terms(objecting.Trim(words))) >= leastTerms
}

// Prescribes reports whether a sentence says how things should be. Like Restricts, it proves nothing.
func Prescribes(sentence string) bool {
	const prescribing prose.Phrases = "we should|should be|should not|shouldnt|must|dont want|no need|no longer|prefer|because we"
	return !Asks(sentence) && prescribing.In(prose.Words(sentence))
}

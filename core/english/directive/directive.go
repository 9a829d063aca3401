// Package directive finds decisions, constraints, corrections and reversals in a person's own words.
//
// A false rule is worse than a missed one, so questions, complaints, pasted text and choices that mean nothing
// outside their conversation ("take option two") yield nothing. The phrasings are English and are data: see rules.go.
// Start with Find.
package directive

import (
	"strings"

	"ecc/core/english/prose"
	"ecc/internal/text"
)

// Kind says what a directive does.
type Kind string

// The kinds of directive.
const (
	Decision   Kind = "decision"   // chooses: "let's use pnpm"
	Constraint Kind = "constraint" // binds later work: "never edit generated files"
	Correction Kind = "correction" // turns down what the assistant did: "no, use parseFloat"
	Reversal   Kind = "reversal"   // takes back an earlier choice: "go back to npm"
)

// A Directive is one sentence that tells the assistant how to work.
type Directive struct {
	Text      string // the sentence, word for word
	Kind      Kind
	Clear     bool // firm, and meaningful without its conversation: fit to propose as a note
	Tentative bool // hedged, or meant only for the moment
	Doubtful  bool // only a suggestion, which overrules no firm decision
	Points    bool // it says "it" or "that" for something in the conversation
	Request   bool // the sentence also asks for a piece of work
	Stance    Stance
}

const (
	maxSentence = 400 // a longer one is a paste or a ramble, and no rule to quote
	longPrompt  = 700 // past this, a hedged sentence is more likely quoted than meant
)

// Find returns the directives in a prompt, in order.
func Find(prompt string) []Directive {
	var found []Directive
	for _, sentence := range OwnWords(prompt) {
		d, ok := read(sentence.Text, rules)
		if _, isMemo := Memo(sentence.Text); isMemo {
			d, ok = Directive{Text: sentence.Text, Kind: Constraint, Clear: true, Stance: d.Stance}, true
		}
		if ok && (!d.Tentative || len(prompt) <= longPrompt) {
			found = append(found, d)
		}
	}
	return found
}

// Withdrawals returns the sentences, such as "drop Redis" or "scrap that", that are directives only if they
// reverse an earlier one. Otherwise they are ordinary requests.
func Withdrawals(prompt string) []Directive {
	var found []Directive
	for _, sentence := range OwnWords(prompt) {
		if d, ok := read(sentence.Text, withdrawals); ok {
			d.Clear = false
			found = append(found, d)
		}
	}
	return found
}

// Choices returns the choices that an assistant reports in a reply. They are always tentative: no person made them.
func Choices(reply string) []Directive {
	var found []Directive
	for _, sentence := range prose.Sentences(reply) {
		if !reportedChoice.In(prose.Words(sentence.Text)) {
			continue
		}
		if d, ok := read(sentence.Text, choices); ok {
			d.Clear, d.Tentative = false, true
			found = append(found, d)
		}
	}
	return found
}

// read tries each clause of a sentence against each rule, and takes the first that fits.
func read(sentence string, table []rule) (Directive, bool) {
	if len(sentence) > maxSentence {
		return Directive{}, false
	}
	whole := prose.Words(sentence)
	opening := fillers.Trim(whole)
	asked := strings.HasSuffix(sentence, "?") || asking.Opens(opening)
	if statement, ok := beforeQuestion(sentence); ok {
		d, ok := read(statement, table)
		d.Text, d.Request = sentence, d.Request || Requests(sentence[len(statement):])
		return d, ok
	}
	if asked && !politely.Opens(opening) || supposing.Opens(opening) {
		return Directive{}, false
	}
	for i, clause := range clauses(unquote(sentence)) {
		for _, r := range table {
			if asked && !r.polite {
				continue
			}
			m, ok := r.match(clause)
			if !ok || isInquiry(m) {
				continue
			}
			d := Directive{Text: sentence, Kind: r.kind, Stance: r.stance(m, whole), Points: pointing.Opens(m.object)}
			claim, _, _ := reasons.Split(opening)
			claim = strings.TrimSuffix(whole, opening) + claim
			isSuggestion := asked && !strings.HasPrefix(opening, "can you")
			isPostponement := r.kind == Constraint && strings.HasSuffix(claim, " yet")
			followsAnOrder := i > 0 && actions.Opens(politely.Trim(proposing.Trim(opening))) && !objecting.Opens(whole)
			d.Doubtful = doubts.In(claim) || isSuggestion
			d.Tentative = d.Doubtful || hedges.In(claim) || isPostponement
			d.Request = r.request || followsAnOrder
			isForThisOrder := followsAnOrder && !prose.Phrases("never|always").In(clause)
			isForNow := r.passing || isForThisOrder || local.In(whole) || isStep(m)
			d.Clear = !d.Tentative && !asked && !d.Points && !isForNow
			if d.Kind == Decision && objecting.Opens(whole) {
				d.Kind = Correction
			}
			return d, true
		}
	}
	return Directive{}, false
}

// beforeQuestion returns the statement that a question is tacked on to: "let's use X, can you show an example?".
// A question that offers another way, as in "use X, or Y?", leaves the choice open.
func beforeQuestion(sentence string) (statement string, ok bool) {
	const tags prose.Phrases = "ok|okay|alright"
	at := strings.LastIndex(sentence, ", ")
	if at < 0 || !strings.HasSuffix(sentence, "?") {
		return "", false
	}
	opening, question := fillers.Trim(prose.Words(sentence[:at])), prose.Words(sentence[at:])
	return sentence[:at], opening != "" && !asking.Opens(opening) && (tags.Is(question) || politely.Opens(question) && proposing.Opens(opening))
}

// clauses returns the words from each point where an order could begin to the end of the sentence.
func clauses(sentence string) []string {
	sentence = text.Clip(sentence, maxSentence)
	found := []string{prose.Words(sentence)}
	opensWithOrder := actions.Opens(politely.Trim(proposing.Trim(fillers.Trim(found[0]))))
	for i := range len(sentence) {
		for _, joint := range [...]string{", ", "; ", ": ", " - ", " -- ", "—", " – ", " but ", " and ", " so "} {
			// In "the tests pass and don't leak" the verb has a subject already.
			sharesSubject := (joint == " and " || joint == " but ") && !opensWithOrder
			if strings.HasPrefix(sentence[i:], joint) && !sharesSubject {
				found = append(found, prose.Words(sentence[i+len(joint):]))
			}
		}
	}
	return found
}

// unquote joins the words of each quotation into one, so that no rule matches inside it.
func unquote(sentence string) string {
	quoted := false
	return strings.Map(func(r rune) rune {
		if r == '"' || r == '`' || r == '“' || r == '”' {
			quoted = !quoted
		}
		if quoted && (r == ' ' || r == ',') {
			return '_'
		}
		return r
	}, sentence)
}

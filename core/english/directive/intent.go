package directive

import (
	"slices"
	"strings"
	"unicode"

	"ecc/core/english/prose"
)

// Intent is what a prompt's wording tells of its bearing on the work in hand.
type Intent int

// The intents, weakest first.
const (
	GoOn      Intent = iota // at most asks for more of the same: "continue", "weiter", "thanks"
	Assent                  // answers the assistant, and names nothing: "yes", "do c", "all three"
	Step                    // a chore, a complaint or a correction within the task: "commit it", "still broken"
	Unclear                 // a few words that are not English
	Remark                  // a few words that ask for nothing: "works now"
	Statement               // says something, which may or may not be a task
	Request                 // asks a question, or for a piece of work
)

const (
	// agreeing and routine words name no subject.
	agreeing prose.Phrases = "go|ahead|carry|going|keep|next|try|retry|lets|can|could|would|should|ok|okay|yes|yeah|yep|no|nope|sure|fine|good|" +
		"great|nice|cool|perfect|lgtm|looks|sounds|thank|thx|ty|done|right|hi|hello|hey|hmm|whats|where|were|left|off|pick|up|" +
		"work|task|finish|take|thats|until|continue|proceed|resume|not|four|options"
	routine prose.Phrases = "commit|commits|push|merge|rebase|pr|pull|request|branch|draft|open|create|make|new|submit|run|rerun|" +
		"undo|revert|change|changes|pass|green"
	delivering  prose.Phrases = "commit|commits|push"
	running     prose.Phrases = "run|rerun"
	greeting    prose.Phrases = "thanks|thank|thx|ty|hi|hello|hey"
	complaining prose.Phrases = "still|again|same error|same problem|keeps"
	troubled    prose.Phrases = "bug|broken|fails|failing|failed|crash|crashes|error|errors|stuck|hangs|not working|throws|returns"
	anaphora    prose.Phrases = "it|this|that|these|those|them"
	working     prose.Phrases = actions + "|investigate|debug|find|figure|look|review|analyze|analyse|design|improve|optimize|optimise|" +
		"speed|setup|support|solve|resolve|start|explore|integrate|extend|simplify|wire|explain"
	wanting prose.Phrases = proposing + "|we need to|i need to|i need|we need|i want|we want|id like|i would like"
	// english words are not also common in other languages.
	english prose.Phrases = "the|it|its|this|that|is|are|you|not|now|my|and|with|for|have|dont|sorry"

	maxWordedBytes  = 400 // a longer prompt is a request, however it is put
	maxGoOnWords    = 8
	maxUnclearWords = 5
	maxRemarkTerms  = 2
	maxStepTerms    = 4
)

// continuing is how "continue" begins in the languages that have many programmers.
// In any other, a go-on is known only by its shortness.
var continuing = []string{
	"continu", "continú", "proceed", "resume", "go on", "carry on", "keep going", "left off", "where were we", "where we stopped",
	"weiter", "fortfahr", "fortsetz", "sigue", "siga", "seguir", "segui", "prosegu", "prossi", "adelante", "avanti", "poursui", "repren",
	"doorgaan", "ga door", "ga verder", "fortsä", "fortset", "fortsæ", "jatka", "kontynu", "dalej", "pokrač", "folytas", "devam",
	"продолж", "продовж", "дальше", "συνέχ", "המשך", "תמשיך", "استمر", "تابع", "أكمل", "ادامه", "जारी", "lanjut", "tiếp",
	"继续", "繼續", "接着", "続け", "続き", "続行", "계속", "이어서", "ต่อ",
}

// IntentOf classifies a prompt.
func IntentOf(prompt string) Intent {
	prompt = strings.TrimSpace(prompt)
	isClientCommand := strings.HasPrefix(prompt, "/") && !strings.ContainsAny(prompt[1:], " /\n")
	switch {
	case isClientCommand:
		return Step
	case len(prompt) > maxWordedBytes, strings.Count(prompt, "\n") > 2:
		return Request
	}
	p := reading{corrects: objecting.Opens(prose.Words(prompt))}
	var sentences []string
	for line := range strings.Lines(prompt) {
		sentences = append(sentences, prose.SplitLine(strings.TrimSpace(line))...)
	}
	for _, sentence := range sentences {
		_, subject := termsOf(sentence)
		p.subjectTerms += len(subject)
	}
	intent := GoOn
	for _, sentence := range sentences {
		intent = max(intent, p.intentOf(sentence))
	}
	return intent
}

// A reading is what a sentence's intent depends on in the rest of its prompt.
type reading struct {
	corrects     bool
	subjectTerms int
}

// termsOf returns the words of a sentence that do more than agree, and those of them that are not about a chore.
func termsOf(sentence string) (terms, subject []string) {
	terms = prose.Terms(fillers.Trim(prose.Words(sentence)))
	terms = slices.DeleteFunc(terms, func(term string) bool { return agreeing.Is(term) || isLabel(term) })
	return terms, slices.DeleteFunc(slices.Clone(terms), routine.Is)
}

func (p reading) intentOf(sentence string) Intent {
	words := fillers.Trim(prose.Words(sentence))
	terms, subject := termsOf(sentence)
	isEnglish := english.In(words) || working.Opens(words) || len(terms) == 0
	mayGoOn := len(terms) == 0 || !isEnglish && length(sentence) <= maxGoOnWords
	isBareVerb := len(terms) == 1 && len(subject) == 1 && working.Is(terms[0])
	isMostlyChores := len(terms)-len(subject) > 1
	d, directs := read(sentence, rules)
	switch {
	case mayGoOn && saysContinue(words) && !namesCode(sentence):
		return GoOn
	case len(terms) == 0 && greeting.In(words):
		return GoOn
	case len(terms) == 0, isBareVerb:
		return Assent
	case directs && d.Request:
		return Request
	case directs, len(subject) == 0:
		return Step
	case p.subjectTerms <= maxStepTerms && (p.corrects || complaining.In(words) || delivering.Opens(politely.Trim(words))):
		return Step
	case p.subjectTerms <= maxRemarkTerms && (anaphora.In(words) || isMostlyChores || running.Opens(politely.Trim(words))):
		return Step
	case Asks(sentence), Requests(sentence), troubled.In(words), namesCode(sentence):
		return Request
	case !isEnglish && length(sentence) <= maxUnclearWords:
		return Unclear
	case isEnglish && p.subjectTerms <= maxRemarkTerms:
		return Remark
	}
	return Statement
}

// isLabel reports whether a term may be the number or the letter of an option.
func isLabel(term string) bool { return len(strings.TrimPrefix(term, "#")) == 1 }

// Asks reports whether a sentence is a question.
func Asks(sentence string) bool {
	return strings.HasSuffix(sentence, "?") || strings.HasSuffix(sentence, "？") || asking.Opens(fillers.Trim(prose.Words(sentence)))
}

// Inquires reports whether a sentence asks to be told something, and not only for a piece of work, as "can you merge it?" does.
func Inquires(sentence string) bool {
	const wondering prose.Phrases = "why|how|what|where|when|whether"
	words := fillers.Trim(prose.Words(sentence))
	return Asks(sentence) && (!politely.In(words) || wondering.In(words))
}

func saysContinue(words string) bool {
	return slices.ContainsFunc(continuing, func(stem string) bool {
		if strings.ContainsFunc(stem, isUnspaced) {
			return strings.Contains(words, stem)
		}
		return strings.Contains(" "+words, " "+stem)
	})
}

func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// namesCode reports whether a sentence has a path, an address or an identifier.
func namesCode(sentence string) bool { return strings.ContainsAny(sentence, "/_`") }

// length counts words, or in a script without spaces about as many as its characters make.
func length(sentence string) int {
	wide := 0
	for _, r := range sentence {
		if isUnspaced(r) {
			wide++
		}
	}
	return len(strings.Fields(sentence)) + wide/2
}

// Requests reports whether a sentence, or a clause of it, asks for work in so many words.
func Requests(sentence string) bool {
	return slices.ContainsFunc(clauses(sentence), func(clause string) bool {
		words := fillers.Trim(clause)
		return politely.Opens(words) || wanting.Opens(words) || working.Opens(adverbs.Trim(words))
	})
}

// Restricts reports whether a sentence has a word of obligation or denial, as most constraints do.
// It is a hint for choosing what to quote, and proves nothing.
func Restricts(sentence string) bool {
	const restricting prose.Phrases = "not|dont|never|always|only|must|should|shouldnt|have to|has to|without|instead|rather|unless|keep|make sure"
	return !Asks(sentence) && restricting.In(prose.Words(sentence))
}

// Agrees reports whether a prompt opens by saying yes to what was just proposed, or by picking from it.
func Agrees(prompt string) bool {
	const yes prose.Phrases = "yes|yeah|yep|sure|ok lets go|lets do|ok lets do|do|go with|option|sounds good"
	words := prose.Words(prompt)
	first, _, _ := strings.Cut(words, " ")
	isNumber := isLabel(first) && strings.ContainsAny(first, "123456789")
	return isNumber || yes.Opens(words) && !asking.Opens(words)
}

// Leans reports whether a prompt reads as the next thing said in a discussion, and not as a subject of its own.
func Leans(prompt string) bool {
	const linking prose.Phrases = "also|and|but|so|or|then"
	words := prose.Words(prompt)
	return linking.Opens(words) || anaphora.In(words) || Asks(prompt)
}

// Delivers reports whether a prompt asks for the work to be committed or pushed.
func Delivers(prompt string) bool {
	words := prose.Words(prompt)
	return delivering.In(words) && !asking.Opens(politely.Trim(words)) && !Restricts(prompt)
}

// TakesAll reports whether a prompt picks every option that it was offered.
func TakesAll(prompt string) bool {
	return prose.Phrases("all|both|everything").In(prose.Words(prompt))
}

// Names reports whether a word, as prose.Words gives it, can tell one piece of work from another.
func Names(word string) bool {
	return len(prose.Terms(word)) > 0 && !agreeing.Is(word) && !routine.Is(word) && !working.Is(word) && !complaining.Is(word)
}

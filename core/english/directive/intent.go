package directive

import (
	"slices"
	"strings"
	"unicode"

	"ecc/core/english/prose"
)

// Intent is what a prompt does to the work in hand.
type Intent int

// The intents, weakest first.
const (
	Assent Intent = iota // goes on with it: "ok", "yes, do that", "still broken"
	Aside                // a remark, a directive or a small chore such as "run the tests"
	Query                // a question or a chore with a subject of its own: "explain how logins expire"
	Ask                  // sets a task
)

const (
	continuing prose.Phrases = "go|go on|go ahead|ahead|continue|continuing|carry on|keep going|proceed|resume|next|try|retry|lets|can|could|" +
		"ok|okay|k|y|n|yes|yeah|yep|no|nope|sure|fine|good|great|nice|cool|perfect|lgtm|looks|sounds|thank|thx|ty|done|right|hi|hello|hey|hmm|" +
		"whats|where|were|left|left off|off|pick up|up|work|working|task|finish|take|get|got|works|worked|thats|oui|ja|si|sí|weiter|继续|好的|好"
	// routine words are all there is to a chore that comes with any task, or to a word on how it went.
	routine prose.Phrases = "commit|commits|push|merge|rebase|pr|pull|request|branch|draft|open|create|make|submit|update|change|changes|" +
		"undo|revert|test|tests|lint|ci|pass|passes|passing|green|fixed|found|solved|myself|never|mind|nevermind|not|skip|wrong|" +
		"image|#1|#2|#3|going|bed|stop|break|later|tomorrow"
	returningTo prose.Phrases = "where we left|where you left|where we stopped|where you stopped"
	repeating   prose.Phrases = "the same for|same for|the same in|the same with|same thing for|the same thing for|do the same|likewise for"
	complaining prose.Phrases = "still|again|same error|same problem|keeps|continues|didnt work|doesnt work|didnt help"
	choring     prose.Phrases = "run|rerun|re-run|commit|push|pull|show|print|explain|tell|list|summarize|summarise|open|look|check|read|test it|try"
	advising    prose.Phrases = "dont|do not|not|keep|use"
	working     prose.Phrases = actions + "|investigate|debug|find|figure|look|review|analyze|analyse|design|finish|improve|optimize|optimise|" +
		"speed|setup|support|solve|resolve|redo|work|start|help|explore|patch|integrate|extend|simplify|wire|tackle|focus"
	wanting   prose.Phrases = proposing + "|we need to|i need to|i need|we need|i want|we want|id like|i would like|the goal is|goal|task|your task|next|consider"
	remarking prose.Phrases = "sorry|i|im|ive|the|that|thats|this|these|those|it|its|they|you|youre|we|there|when|if|because|no|not|my|something|ah|fyi"
	troubled  prose.Phrases = "bug|broken|broke|fails|failing|failed|crash|crashes|crashing|error|errors|exception|stuck|hangs|slow|leak|leaks|" +
		"not working|regression|500|404|throws|missing|misleading|incorrect|issue|feedback|flaky|returns"

	maxChore = 6 // terms; a longer request is a task whatever its verb
	maxReply = 3 // terms that a complaint may have and still only point at the work in hand
)

// IntentOf classifies a prompt. One in another language, or one that is only a paste, is an Ask.
func IntentOf(prompt string) Intent {
	sentences := prose.Sentences(prompt)
	prompt = strings.TrimSpace(prompt)
	switch {
	case strings.HasPrefix(prompt, "/") && !strings.ContainsAny(prompt[1:], " /\n"):
		return Assent // a command to the assistant's client
	case len(prompt) <= maxSentence/2 && len(sentences) > 0 && resumes(sentences[0].Text):
		return Assent
	case len(sentences) == 0 && strings.ContainsFunc(prompt, unicode.IsLetter):
		return Ask
	case len(prompt) <= maxSentence/2 && objecting.Opens(prose.Words(prompt)) && len(Find(prompt)) > 0:
		return Aside // a correction steers the task, whatever orders come with it
	}
	intent := Assent
	for _, s := range sentences {
		if intent = max(intent, sentenceIntent(s.Text)); intent == Ask {
			break
		}
	}
	if intent != Assent && (len(prompt) > longPrompt || len(prompt) > 2*prose.Length(sentences)) {
		return Ask // it comes with a paste to work on
	}
	return intent
}

// resumes reports whether a sentence only asks to pick the work up again.
func resumes(sentence string) bool {
	const also prose.Phrases = "and|then|but"
	words := fillers.Trim(prose.Words(sentence))
	_, rest, found := returningTo.Split(words)
	return found && continuing.Opens(words) && !also.In(rest) && !strings.ContainsAny(sentence, ":,")
}

func sentenceIntent(sentence string) Intent {
	words := fillers.Trim(prose.Words(sentence))
	order := adverbs.Trim(wanting.Trim(fillers.Trim(politely.Trim(words))))
	terms := slices.DeleteFunc(prose.Terms(continuing.Trim(order)), func(term string) bool {
		return continuing.Is(term) || len(term) == 1 || hedges.Is(term)
	})
	d, directs := read(sentence, rules)
	query := Aside
	if len(terms) > 1 && len(prose.Terms(order)) >= maxReply {
		query = Query
	}
	switch {
	case len(terms) == 0, len(terms) == 1 && working.Is(terms[0]):
		return Assent
	case directs && d.Request, repeating.Opens(words) && !complaining.In(words):
		return Ask
	case directs, isRoutine(terms):
		return Aside
	case complaining.In(words) && !working.Opens(order) && len(terms) <= maxReply:
		return Assent
	case choring.Opens(order) && len(terms) <= maxChore:
		return query
	case advising.Opens(words) && len(terms) <= maxChore:
		return Aside
	case Requests(sentence):
		return Ask
	case strings.HasSuffix(sentence, "?") || asking.Opens(words):
		return query
	case complaining.In(words):
		return Aside
	case remarking.Opens(words) && !troubled.In(words), len(terms) < maxReply && len(sentence) == len([]rune(sentence)):
		return Aside
	}
	return Ask
}

// Nudges reports whether a sentence only moves the work on, or says that a fault is still there.
func Nudges(sentence string) bool {
	words := prose.Words(sentence)
	return sentenceIntent(sentence) == Assent || complaining.In(words) && (troubled+"|wrong").In(words)
}

// isRoutine tells "open a PR" and "make the tests pass" from "create the tests", which is work of its own.
func isRoutine(terms []string) bool {
	const making prose.Phrases = "create|update|change"
	makes := slices.ContainsFunc(terms, making.Is) && slices.ContainsFunc(terms, prose.Phrases("test|tests|ci|lint|image").Is)
	return !makes && !slices.ContainsFunc(terms, func(term string) bool { return !routine.Is(term) })
}

// StatesGoal reports whether a prompt says in so many words what the work is for.
func StatesGoal(prompt string) bool {
	const goal prose.Phrases = "the goal|our goal|my goal|overall goal|main goal|the objective|the aim is"
	words := prose.Words(prompt)
	return goal.In(words) || strings.HasPrefix(words, "goal ")
}

// Requests reports whether a sentence, or a clause of it, asks for work in so many words.
func Requests(sentence string) bool {
	return slices.ContainsFunc(clauses(sentence), func(c clause) bool {
		words := (fillers + "|anyway").Trim(c.words)
		if asking.Opens(words) && !politely.Opens(words) {
			return false
		}
		return politely.Opens(words) || wanting.Opens(words) || working.Opens(adverbs.Trim(words))
	})
}

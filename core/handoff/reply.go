package handoff

import (
	"slices"
	"strings"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
	"ecc/core/event"
	"ecc/core/handoff/quote"
	"ecc/internal/text"
)

const (
	maxReply     = 600 // bytes
	maxAnswered  = 240
	maxOptions   = 8   // of each sort
	optionTurns  = 4   // for how long an option can still be picked
	maxOption    = 120 // bytes
	closingLines = 3   // a question counts among a reply's last sentences
)

// A reply is the assistant's last words, with what a terse prompt could be answering in them.
type reply struct {
	Item
	Questions []string `json:"questions,omitempty"`
	Ending    string   `json:"ending,omitempty"`
	// Announces is set if it ends by saying what the assistant is about to do.
	Announces bool `json:"announces,omitempty"`
	// Options are the last list that was offered, which may have been some turns ago.
	Options       []string `json:"options,omitempty"`
	OfferedIn     int      `json:"offered_in,omitempty"`
	OffersOptions bool     `json:"offers_options,omitempty"`
}

func (s *state) reply(e event.Event) {
	opening := quote.Opening(e.Text, quote.Closing, maxReply)
	if opening == "" {
		return
	}
	if last := s.Quotes.Last(quote.Closing, s.Turn.Number); last != nil && last.Bytes < len(e.Text) {
		last.Kind = quote.Narration
	}
	s.quote(e, quote.Closing, e.Text, "")
	s.Turn.ReplyBytes += len(e.Text)
	s.Turn.echo(e.Text)
	s.Reply.close()
	s.Reply.Item = itemOf(e, opening)
	if offered := slices.Concat(options(e.Text, "123456789"), options(e.Text, "abcdefghi")); len(offered) > 0 {
		s.Reply.Options = offered
		s.Reply.OfferedIn = s.Turn.Number
		s.Reply.OffersOptions = true
	} else if s.Turn.Number-s.Reply.OfferedIn >= optionTurns {
		s.Reply.Options = nil
	}
	s.Reply.readEnding(e.Text)
	for _, d := range directive.Choices(e.Text) {
		s.record(e, d, ByAssistant)
	}
	s.overtake(func(f failure) bool { return f.Fresh > 0 })
}

func (r *reply) readEnding(text string) {
	var ending []string
	for _, sentence := range tail(prose.Sentences(text), closingLines) {
		line := quote.Opening(sentence.Text, quote.Closing, maxAnswered)
		if strings.HasSuffix(line, "?") || strings.HasSuffix(line, "？") {
			r.Questions = append(r.Questions, line)
		}
		r.Announces = prose.Announces(line)
		ending = append(ending, line)
	}
	for len(strings.Join(ending, " ")) > maxAnswered {
		ending = ending[1:]
	}
	r.Ending = strings.Join(ending, " ")
}

// close notes that the conversation has gone on, so that nothing more answers the reply.
func (r *reply) close() { *r = reply{Item: r.Item, Options: r.Options, OfferedIn: r.OfferedIn} }

// options returns the lines of a reply that are labelled in turn, each as "2. its text". Of two lists it takes the later.
func options(text, labels string) []string {
	var list []string
	for line := range strings.Lines(text) {
		label, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimLeft(line, "#*-( "), "Option "), " ")
		name := strings.TrimRight(label, ".):*")
		isMarked := name != label || strings.Contains(line, "Option "+label)
		if len(name) != 1 || !isMarked || strings.HasPrefix(line, " ") {
			continue
		}
		place := strings.Index(labels, strings.ToLower(name))
		if place == 0 {
			list = nil
		}
		if place == len(list) && place < maxOptions {
			list = append(list, name+". "+quote.Opening(rest, quote.Closing, maxOption))
		}
	}
	return list
}

// answeredBy returns what a terse prompt responds to: the options that it picks, as in "do 1 and 3"; or else the
// reply's question; or else how the reply ends. It returns "" for a prompt that stands alone.
func (r reply) answeredBy(prompt string, intent directive.Intent) string {
	if len(prompt) > terseBytes {
		return ""
	}
	isWordOrTwo := intent == directive.Unclear && len(quote.Words(prompt, 1)) <= 2
	dependsOnReply := intent == directive.Assent || isWordOrTwo || directive.Agrees(prompt)
	question := strings.Join(tail(r.Questions, 1), "")
	switch picked := r.picked(prompt); {
	case intent == directive.GoOn:
		return question
	case !dependsOnReply, intent == directive.Assent && directive.Asks(prompt):
		return ""
	case len(picked) > 0:
		return strings.Join(picked, "; ")
	case r.OffersOptions && directive.TakesAll(prompt):
		return text.Clip(strings.Join(r.Options, "; "), maxOptions*maxOption/2)
	case question != "" && len(question) >= maxAnswered/4:
		return question
	}
	return r.Ending
}

func (r reply) picked(prompt string) []string {
	words := strings.Fields(prose.Words(strings.ReplaceAll(prompt, "#", "")))
	return slices.DeleteFunc(slices.Clone(r.Options), func(option string) bool {
		at := slices.Index(words, strings.ToLower(option[:1]))
		if at < 0 {
			return true
		}
		const counting prose.Phrases = "the|these|those|all|other|first|last|next"
		if isCount := at > 0 && counting.Is(words[at-1]) && at < len(words)-1; isCount {
			return true // "the 5 open items"
		}
		isLast := at == len(words)-1
		mayBeArticle := words[at] == "a"
		return mayBeArticle && !isLast && words[at+1] != "and"
	})
}

package handoff

import (
	"slices"
	"strings"

	"ecc/core/english/prose"
)

const (
	maxReply     = 600 // bytes
	maxStated    = 5   // next steps, or questions, taken from one reply
	maxOptions   = 8
	maxOption    = 120 // bytes
	closingLines = 3   // a question counts among a reply's last sentences

	planning prose.Phrases = "next|next ill|the next step|next step|next steps|remaining|remaining work|what remains|whats left|still to do|" +
		"todo|to do|follow-up|follow-ups|left to do"
	unfinished prose.Phrases = "still need|still needs|still to do|remains to be|not yet implemented|not implemented yet|isnt implemented|" +
		"is not implemented|not done yet|is unfinished|still unfinished|havent yet|have not yet"
	announcing prose.Phrases = "let me|now let me|now ill|ill now|first let me"
	offering   prose.Phrases = "if you want|if youd like|if you like|i can|want me to|shall i|should i|would you like|do you want"
)

// readReply picks from an assistant's reply what a successor needs: how it begins, what it says is left,
// and what it asks.
func readReply(text string) reply {
	sentences := prose.Sentences(text)
	r := reply{item: item{Text: excerpt(sentences)}, Options: options(text)}
	listing := false
	for i, s := range sentences {
		words := prose.Words(s.Text)
		line := prose.Clip(plain(s.Text), maxItem)
		closing := i >= len(sentences)-closingLines
		introduces := s.Heading || strings.HasSuffix(line, ":") || planning.Is(words)
		r.narrates = announcing.Opens(words) && !strings.HasPrefix(words, "let me know") || strings.HasSuffix(strings.TrimSpace(text), ":")
		switch {
		case closing && strings.HasSuffix(line, "?"):
			r.Questions, r.Offer = append(r.Questions, line), line
		case closing && offering.Opens(words):
			r.Offer = line
		case introduces && !s.Listed:
			listing = planning.Opens(words) || strings.Contains(words, "next step")
		case listing && s.Listed, planning.Opens(words) && !s.Listed && !strings.HasPrefix(words, "next to "), unfinished.In(words):
			r.Steps = append(r.Steps, line)
		}
	}
	r.Steps = r.Steps[:min(len(r.Steps), maxStated)]
	if r.Offer == "" && len(r.Steps) > 0 {
		r.Offer = r.Steps[0]
	}
	return r
}

// options returns the numbered or lettered lines of a reply, each as "2. its text". Of two lists it takes the later.
func options(text string) []string {
	var list []string
	for line := range strings.Lines(text) {
		label, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimLeft(line, "#* "), "Option "), " ")
		name := strings.TrimRight(label, ".):*")
		if len(name) != 1 || name == label || strings.HasPrefix(line, " ") {
			continue
		}
		place := max(strings.Index("123456789", name), strings.Index("ABCDEFGHI", name))
		if place == 0 {
			list = nil
		}
		if place == len(list) && place < maxOptions {
			list = append(list, name+". "+prose.Clip(plain(rest), maxOption))
		}
	}
	return list
}

// answered returns what a short prompt responds to: the options it picks, as in "do 1 and 3", or else the offer.
func (r reply) answered(prompt string) string {
	words := strings.Fields(prose.Words(prompt))
	picked := slices.DeleteFunc(slices.Clone(r.Options), func(option string) bool {
		at := slices.Index(words, strings.ToLower(option[:1]))
		return at < 0 || words[at] == "a" && at < len(words)-1 && (at == 0 || words[at-1] != "option")
	})
	if len(picked) == 0 {
		return r.Offer
	}
	return strings.Join(picked, "; ")
}

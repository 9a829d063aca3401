package distill

import (
	"slices"
	"strings"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
	"ecc/core/event"
	"ecc/core/note/repeat"
	"ecc/core/store"
	"ecc/internal/text"
)

// A Sign is why a passage may hold something lasting.
type Sign string

// The signs.
const (
	Repeated   Sign = "repeated"   // the person asked for it in several sessions
	Correction Sign = "correction" // they turned down what the assistant did
	Rule       Sign = "rule"       // they chose something, or said how it must be
	Answer     Sign = "answer"     // they answered a question of the assistant's
	Cause      Sign = "cause"      // the assistant found why something failed
	Rejected   Sign = "rejected"   // an approach was given up
)

const (
	textBytes    = 600
	contextBytes = 200
)

// pick returns the event's passage, whose Sign is "" if it has none.
func pick(db *store.DB, e event.Event, repeats *repeat.Counter) (p Passage, err error) {
	switch e.Kind {
	case event.Answer:
		p = Passage{Sign: Answer, By: "user", Text: e.Text, To: e.Output}
	case event.Reply:
		p = ofReply(e.Text)
	default:
		p, err = ofPrompt(db, e, repeats)
	}
	p.Event, p.Time = e.ID, e.Time
	p.Text, p.To = text.Clip(p.Text, textBytes), text.Clip(p.To, contextBytes)
	return p, err
}

func ofPrompt(db *store.DB, e event.Event, repeats *repeat.Counter) (Passage, error) {
	p := Passage{By: "user", Text: strings.Join(directive.Typed(e.Text), " ")}
	if p.Text == "" {
		return p, nil
	}
	if len(p.Text) <= textBytes {
		asks, err := repeats.Asks(repeat.Prompt{Seq: e.Seq, Session: e.Session, Text: e.Text})
		if err != nil {
			return p, err
		}
		// Each is told once, where it was first asked for.
		if i := slices.IndexFunc(asks, func(a repeat.Ask) bool { return a.Mentions[0].Prompt.Seq == e.Seq }); i >= 0 {
			p.Sign, p.Sessions = Repeated, len(asks[i].Mentions)
			return p, nil
		}
	}
	var telling []string
	for _, sentence := range directive.Typed(e.Text) {
		if sign := signOf(sentence); sign != "" {
			p.Sign, telling = sign, append(telling, sentence)
		}
	}
	if len(p.Text) > textBytes {
		p.Text = strings.Join(telling, " ")
	}
	if p.Sign != Correction {
		return p, nil
	}
	before, _, err := event.Around(db, e, []string{event.Reply}, 1)
	for _, reply := range before {
		p.To = reply.Text
	}
	return p, err
}

// signOf is generous, since a model will judge what it picks.
func signOf(sentence string) Sign {
	found := directive.Find(sentence)
	switch {
	case directive.Objects(sentence):
		return Correction
	case len(found) > 0 && found[0].Kind == directive.Reversal:
		return Rejected
	case len(found) > 0, directive.Generalises(sentence), directive.Prescribes(sentence):
		return Rule
	}
	return ""
}

// ofReply quotes from the sentence that names a cause or a dead end.
func ofReply(reply string) Passage {
	const following = 2 // The cause itself often comes after "I found the root cause."
	sentences := prose.Sentences(reply)
	for i, s := range sentences {
		p := Passage{By: "assistant"}
		switch {
		case directive.Asks(s.Text):
			continue
		case prose.NamesCause(s.Text):
			p.Sign = Cause
		case prose.NamesDeadEnd(s.Text):
			p.Sign = Rejected
		default:
			continue
		}
		for _, quoted := range sentences[i:min(len(sentences), i+1+following)] {
			p.Text += quoted.Text + " "
		}
		return p
	}
	return Passage{}
}

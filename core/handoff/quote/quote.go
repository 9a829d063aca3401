// Package quote keeps the passages of a conversation that a successor is most likely to need, and prints those
// that fit a budget. It understands none of them: it goes by who spoke, when, and which words are new, so it works
// in any language.
//
// Start at Pool. split.go cuts a message into passages, choose.go ranks them, and print.go lays them out.
package quote

import (
	"slices"
	"strings"

	"ecc/core/store"
)

// A Kind says who spoke, and on what occasion.
type Kind string

// The kinds of message.
const (
	Prompt    Kind = "prompt"
	Answer    Kind = "answer"    // the person's, to a question tool
	Plan      Kind = "plan"      // approved by the person
	Narration Kind = "narration" // the assistant's, between tool calls
	Closing   Kind = "closing"   // the assistant's last words in a turn
	Finding   Kind = "finding"   // a subagent's result
)

func (k Kind) isAssistants() bool { return k == Narration || k == Closing }

// A Message is what is left of one thing that was said.
type Message struct {
	Kind    Kind       `json:"kind"`
	Turn    int        `json:"turn"` // counted in prompts
	Session string     `json:"session"`
	Time    store.Time `json:"time"`
	// To is what a terse prompt or an answer responds to.
	To       string    `json:"to,omitempty"`
	Passages []Passage `json:"passages"`
	// IsEmpty marks a prompt such as "go on", which is shown only as part of the last exchange.
	IsEmpty bool `json:"is_empty,omitempty"`
	// Places and Bytes are the size of the message before anything was dropped.
	Places int `json:"places"`
	Bytes  int `json:"bytes"`
}

// IsTyped reports whether the message is the person's, and short enough to have been typed.
func (m Message) IsTyped() bool {
	const maxTypedBytes = 600
	return m.Kind == Answer || m.Kind == Prompt && m.Bytes <= maxTypedBytes
}

// A Passage is a sentence or a few, on one line.
type Passage struct {
	Text string `json:"text"`
	// Place is its position in the message. A gap between two places is a cut.
	Place int  `json:"place,omitempty"`
	Code  bool `json:"code,omitempty"`
	// Lasting is above zero for words of the person's that may still bind later work. They do not age.
	Lasting int `json:"lasting,omitempty"`
}

// A Pool is the messages that are kept, oldest first. Its size is bounded.
type Pool struct {
	Messages []Message `json:"messages,omitempty"`
	// Exchange is the turn that is quoted whole.
	Exchange int `json:"exchange,omitempty"`
	// Bytes is at least what the messages take.
	Bytes int `json:"bytes,omitempty"`
}

// A pool that grows past fullBytes is thinned to keptBytes, which is still much more than a brief has room for.
const fullBytes, keptBytes = 34_000, 25_000

// Add splits text into the message's passages, and appends it. It keeps nothing of a text without words.
func (p *Pool) Add(m Message, text string) {
	m.Passages, m.Places = split(text, m.Kind)
	m.Bytes = len(text)
	if len(m.Passages) == 0 {
		return
	}
	if p.Bytes > fullBytes {
		p.thin()
	}
	p.Messages = append(p.Messages, m)
	p.Bytes += m.size()
}

// What storing takes besides the text. Without them, a run of one-word messages would make a large pool.
const messageOverhead, passageOverhead = 130, 25

func (m Message) size() int {
	size := messageOverhead + len(m.To)
	for _, passage := range m.Passages {
		size += passageOverhead + len(passage.Text)
	}
	return size
}

// thin drops what a brief would be the last to show.
func (p *Pool) thin() {
	c := newChoice(p, nil)
	c.fill(keptBytes, c.stored)
	p.Keep(func(m, i int) bool { return c.chosen[c.first[m]+i] })
}

// Keep drops every passage for which keep is false. It is given the indexes of the message and of the passage.
func (p *Pool) Keep(keep func(message, passage int) bool) {
	var messages []Message
	bytes := 0
	for i, m := range p.Messages {
		var passages []Passage
		for j, passage := range m.Passages {
			if keep(i, j) {
				passages = append(passages, passage)
			}
		}
		if m.Passages = passages; len(passages) > 0 {
			messages = append(messages, m)
			bytes += m.size()
		}
	}
	p.Messages, p.Bytes = messages, bytes
}

// Cut takes a sentence out of what was said in a turn.
func (p *Pool) Cut(turn int, sentence string) {
	for _, m := range p.Messages {
		for i, passage := range m.Passages {
			if m.Turn == turn && strings.Contains(passage.Text, sentence) {
				m.Passages[i].Text = strings.Replace(passage.Text, sentence, cutMark, 1)
			}
		}
	}
	p.Keep(func(m, i int) bool { return p.Messages[m].Passages[i].Text != cutMark })
}

// Last returns the newest message of a kind in a turn, or nil.
func (p *Pool) Last(kind Kind, turn int) *Message {
	for i, m := range slices.Backward(p.Messages) {
		if m.Turn < turn {
			break
		}
		if m.Turn == turn && m.Kind == kind {
			return &p.Messages[i]
		}
	}
	return nil
}

// Clone returns a pool that can be changed without changing p.
func (p Pool) Clone() Pool {
	p.Messages = slices.Clone(p.Messages)
	for i := range p.Messages {
		p.Messages[i].Passages = slices.Clone(p.Messages[i].Passages)
	}
	return p
}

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
	// A reply no longer than this, with no tool used, only acknowledges its prompt.
	acknowledgementBytes = 200
	// A prompt no longer than this may mean nothing without the reply before it.
	terseBytes = 100
	// Shorter words than this are in every text.
	subjectLetters = 4
	maxSubject     = 64 // words of a prompt that are watched for
)

// How surely a sentence of the person's binds later work.
const (
	mayLast      = 1 // it has a word of obligation or denial
	likelyToLast = 3 // it is a decision, the first request, or a statement that called for no work
)

// A turn is a prompt and what the assistant did about it. A prompt's wording seldom settles whether it set a task,
// so that is judged when the turn is over.
type turn struct {
	Number int              `json:"number"`
	Prompt Item             `json:"prompt,omitzero"` // empty once judged
	Intent directive.Intent `json:"intent,omitempty"`
	To     string           `json:"to,omitempty"`    // what the prompt responds to
	After  string           `json:"after,omitempty"` // failing that, the reply that it leans on
	// Delivers is set if it asks for finished work to be committed.
	Delivers bool `json:"delivers,omitempty"`
	// Said is the last prompt, and Topic the last one that named something.
	Said  Item   `json:"said,omitzero"`
	Topic string `json:"topic,omitempty"`

	// Unechoed are the prompt's words that the assistant has not used since. Echoed counts the others.
	Unechoed []quote.Word `json:"unechoed,omitempty"`
	Echoed   int          `json:"echoed,omitempty"`

	UsedTool   bool `json:"used_tool,omitempty"`
	Edited     bool `json:"edited,omitempty"`
	Committed  bool `json:"committed,omitempty"`
	ReplyBytes int  `json:"reply_bytes,omitempty"`
}

// A request is a prompt that set the task, or an approved plan.
type request struct {
	Item
	Turn   int    `json:"turn,omitempty"`
	IsPlan bool   `json:"is_plan,omitempty"`
	After  string `json:"after,omitempty"`
	// Weak marks a prompt that only stands in until there is a real request.
	Weak bool `json:"weak,omitempty"`
}

func (s *state) task() request {
	if len(s.Requests) == 0 {
		return request{}
	}
	return s.Requests[len(s.Requests)-1]
}

func (s *state) prompt(e event.Event) {
	said := itemOf(e, quote.Opening(e.Text, quote.Prompt, maxTask))
	if said.Text == "" {
		return
	}
	if s.LastKind == event.Prompt && extends(said.Text, s.Turn.Prompt.Text) {
		s.Turn.Prompt = Item{}
		s.Quotes.Keep(func(m, _ int) bool { return s.Quotes.Messages[m].Turn != s.Turn.Number })
	}
	s.endTurn()
	before := s.Turn
	s.Turn = turn{Number: before.Number + 1, Prompt: said, Said: said, Intent: directive.IntentOf(e.Text), Topic: before.Topic}
	s.Turn.To = s.Reply.answeredBy(said.Text, s.Turn.Intent)
	isTerse := len(said.Text) <= terseBytes
	s.Turn.Delivers = isTerse && directive.Delivers(said.Text) && !slices.ContainsFunc(s.Errors, failure.stillFails)
	if s.Turn.To == "" && isTerse && s.Reply.Session == s.Session && (s.Turn.Delivers || directive.Leans(said.Text)) {
		s.Turn.After = text.Clip(s.Reply.Text, maxItem)
	}
	s.Turn.watch(said.Text)
	s.Reply.close()
	s.quote(e, quote.Prompt, e.Text, s.Turn.To)
	if m := s.Quotes.Last(quote.Prompt, s.Turn.Number); m != nil {
		m.IsEmpty = s.Turn.Intent <= directive.Assent && s.Turn.To == ""
	}
	s.decide(e)
	if s.Turn.Intent > directive.Assent {
		s.Turn.Topic = text.Clip(said.Text, maxTopic)
	}
}

// extends reports whether a prompt is an earlier one sent again with more to it. People stop a turn to do that,
// and may change the last word as they go on.
func extends(later, earlier string) bool {
	const leastShared = 40 // bytes; short requests often begin alike
	stem := earlier[:max(0, strings.LastIndexByte(earlier, ' '))]
	grown := strings.Count(later, " ") > strings.Count(earlier, " ")+1
	return grown && len(stem) >= leastShared && strings.HasPrefix(later, stem)
}

// plan begins a turn, since approving a plan is the person's order to carry it out.
func (s *state) plan(e event.Event) {
	title := quote.Opening(e.Text, quote.Plan, maxItem)
	if title == "" {
		return
	}
	s.endTurn()
	s.Turn = turn{Number: s.Turn.Number + 1, Topic: text.Clip(title, maxTopic)}
	s.Reply.close()
	s.quote(e, quote.Plan, e.Text, "")
	s.Quotes.Exchange = s.Turn.Number
	s.setTask(request{Item: itemOf(e, "(approved plan) "+title), IsPlan: true})
}

func (s *state) answer(e event.Event) {
	s.usedTool()
	s.quote(e, quote.Answer, e.Text, text.Clip(e.Output, maxItem))
}

func (s *state) quote(e event.Event, kind quote.Kind, text, to string) {
	s.Quotes.Add(quote.Message{Kind: kind, Turn: s.Turn.Number, Session: e.Session, Time: itemOf(e, "").Time, To: to}, text)
}

// usedTool notes that the assistant went on working, so that what it said last did not close the turn.
func (s *state) usedTool() {
	s.Turn.UsedTool = true
	if s.Stopped {
		return // a subagent or a background command is still at work
	}
	s.Reply.close()
	if last := s.Quotes.Last(quote.Closing, s.Turn.Number); last != nil && last.Session == s.Session {
		last.Kind = quote.Narration
	}
}

// watch notes a prompt's words, without a first one such as "ok," which a reply repeats out of politeness.
func (t *turn) watch(prompt string) {
	const maxInterjection = 12 // bytes
	if comma := strings.IndexAny(prompt, ",，、"); comma >= 0 && comma <= maxInterjection {
		prompt = prompt[comma:]
	}
	words := quote.Words(prompt, subjectLetters)
	t.Unechoed = words[:min(len(words), maxSubject)]
}

// echo notes something that the assistant said or did.
func (t *turn) echo(text string) {
	if len(t.Unechoed) == 0 {
		return
	}
	used := quote.Words(text, subjectLetters)
	watched := len(t.Unechoed)
	t.Unechoed = slices.DeleteFunc(slices.Clone(t.Unechoed), func(word quote.Word) bool {
		_, found := slices.BinarySearch(used, word)
		return found
	})
	t.Echoed += watched - len(t.Unechoed)
}

func (t turn) wasOnlyAcknowledged() bool {
	return !t.UsedTool && t.ReplyBytes > 0 && t.ReplyBytes <= acknowledgementBytes
}

// setsTask judges the prompt by its wording and, where that leaves it open, by what the assistant made of it.
func (t turn) setsTask() bool {
	const leastEchoed = 2
	switch t.Intent {
	case directive.Request:
		return true
	case directive.Statement:
		return !t.wasOnlyAcknowledged()
	case directive.Unclear:
		return t.Echoed >= leastEchoed
	case directive.Remark:
		return t.Echoed >= leastEchoed && t.Edited
	}
	return false
}

// endTurn judges the turn's prompt.
func (s *state) endTurn() {
	t := s.Turn
	if t.Prompt.Text == "" {
		return
	}
	s.Turn.Prompt = Item{}
	s.markLasting(t)
	setsTask := t.setsTask()
	if setsTask || t.UsedTool || t.ReplyBytes > acknowledgementBytes || len(s.Requests) == 0 {
		s.Quotes.Exchange = t.Number
	}
	prompt := t.Prompt.saying(quote.InAnswer(t.Prompt.Text, t.To))
	switch {
	case setsTask:
		s.setTask(request{Item: prompt, After: t.After})
	case t.Intent <= directive.Assent && t.To == "": // It says nothing, and answers nothing.
	case len(s.Requests) == 0:
		s.setTask(request{Item: prompt, Weak: true})
	case t.Delivers && s.requestsSinceGoal() > 0 && !s.Goal.IsPlan:
		// What is delivered is more than the last request, which is over.
		s.setTask(request{Item: prompt, After: t.After})
	case t.Delivers:
		if s.Goal.IsPlan && s.requestsSinceGoal() > 0 { // they were adjustments to the plan
			s.setTask(s.Goal)
		}
		s.FollowUps = []Item{prompt}
		if t.Committed {
			s.FollowUps = nil
		}
	default:
		s.FollowUps = push(s.FollowUps, prompt, maxFollowUps)
	}
	if t.Intent >= directive.Remark {
		s.overtake(func(f failure) bool { return f.Turn < t.Number && !f.isNamedIn(t.Prompt.Text) })
	}
}

// requestsSinceGoal counts those that the session got after its goal.
func (s *state) requestsSinceGoal() (count int) {
	for _, r := range s.Requests {
		if s.Goal.Session == s.Session && r.Turn > s.Goal.Turn {
			count++
		}
	}
	return count
}

func (s *state) setTask(r request) {
	r.Turn = s.Turn.Number
	s.FollowUps = nil
	s.Requests = slices.DeleteFunc(s.Requests, func(old request) bool { return old.Text == r.Text })
	s.Requests = tail(append(s.Requests, r), maxRequests)
	if r.IsPlan || s.Goal.Text == "" || s.Goal.Weak || s.Goal.Session != s.Session {
		s.Goal = r
	}
	if !r.Weak {
		s.overtake(func(f failure) bool { return f.Turn < r.Turn && !f.isNamedIn(r.Text) })
	}
}

// markLasting tells the quotes which of the prompt's passages are not just an order that has now been carried out.
func (s *state) markLasting(t turn) {
	m := s.Quotes.Last(quote.Prompt, t.Number)
	if m == nil || !m.IsTyped() || t.Intent <= directive.Assent {
		return
	}
	isStatement := t.Intent != directive.Request && t.Intent != directive.Step
	opensSession := len(s.Requests) == 0
	for i := range m.Passages {
		p := &m.Passages[i]
		words := quote.Words(p.Text, subjectLetters)
		wasPassedOver := isStatement && len(words) > 1 && quote.Shared(words, t.Unechoed) == len(words)
		switch {
		case isStatement && t.wasOnlyAcknowledged(), wasPassedOver, opensSession:
			p.Lasting = likelyToLast
		case slices.ContainsFunc(prose.SplitLine(p.Text), directive.Restricts):
			p.Lasting = max(p.Lasting, mayLast)
		}
	}
}

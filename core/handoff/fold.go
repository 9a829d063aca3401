package handoff

import (
	"slices"
	"strings"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
	"ecc/core/event"
)

// workKinds are the events that say something about the work. What was read, a tool's result and a message
// do not, so no rule can enter a handoff through them.
var workKinds = []string{"prompt", "reply", "edit", "command", "todo"}

func isWork(e event.Event) bool { return slices.Contains(workKinds, e.Kind) }

// apply folds in the next event. Folding the same event twice in a row changes nothing but evidence.
func (s *state) apply(e event.Event) {
	s.Last = positionOf(e)
	if !isWork(e) {
		s.Answered = s.Answered || e.Kind == "stop"
		return
	}
	if s.First == (position{}) {
		s.First = s.Last
	}
	s.Active, s.Worktree, s.Answered = s.Last, e.Worktree, e.Kind == "reply"
	if e.Assistant != "" {
		s.Assistant = e.Assistant
	}
	switch e.Kind {
	case "prompt":
		s.prompt(e)
	case "reply":
		s.reply(e)
	case "edit":
		s.edit(e)
	case "command":
		s.Reply.Steps = nil // what it said it would do next is under way
		s.command(e)
	case "todo":
		s.todo(e)
	}
	if s.Waiting = ""; e.Kind == "prompt" {
		s.Waiting = e.ID
	}
}

func (s *state) prompt(e event.Event) {
	said := itemOf(e, gist(e.Text))
	if said.Text == "" {
		return
	}
	s.Prompts++
	s.lapse()
	withdrew := s.decide(e)
	intent := directive.IntentOf(e.Text)
	if withdrew && len(prose.Sentences(e.Text)) == 1 {
		intent = min(intent, directive.Aside)
	}
	s.Prompt = said
	if intent != directive.Assent {
		s.Topic = prose.Clip(said.Text, maxTopic)
	}
	switch {
	case intent == directive.Ask:
		s.request(request{item: said, Goal: directive.StatesGoal(said.Text)})
		s.Reply = reply{}
	case intent == directive.Aside && len(s.Requests) == 0, intent == directive.Query && (s.task().Weak || s.task().Session != s.Session || len(s.Requests) == 0):
		s.request(request{item: said, Weak: true})
	case intent == directive.Assent:
		if to := s.Reply.answered(said.Text); to != "" {
			s.Answer = answer{said, to}
		}
	}
	s.Reply.Questions, s.Reply.Offer, s.Reply.Options = nil, "", nil
}

func (s *state) task() request {
	if len(s.Requests) == 0 {
		return request{}
	}
	return s.Requests[len(s.Requests)-1]
}

// request sets the task. The request that opened a session outlasts the later ones, being usually the goal
// that they serve.
func (s *state) request(r request) {
	s.Prompt, s.Answer, r.Prompt = item{}, answer{}, s.Prompts
	s.Requests = slices.DeleteFunc(s.Requests, func(old request) bool {
		same := old.Text == r.Text || old.Event == s.Waiting && extends(r.Text, old.Text)
		r.Goal = r.Goal || same && old.Goal
		return same
	})
	r.Goal = r.Goal || !slices.ContainsFunc(s.Requests, func(old request) bool {
		return old.Goal && old.Session == s.Session && (r.Weak || !old.Weak)
	})
	s.Requests = append(s.Requests, r)
	var goals, others []int
	for i, old := range s.Requests[:len(s.Requests)-1] {
		if old.Goal {
			goals = append(goals, i)
		} else {
			others = append(others, i)
		}
	}
	if len(others) > maxRequests {
		s.Requests = slices.Delete(s.Requests, others[0], others[0]+1)
	} else if len(goals) > maxGoals {
		s.Requests = slices.Delete(s.Requests, goals[1], goals[1]+1) // the first began the relay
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

func (s *state) reply(e event.Event) {
	r := readReply(e.Text)
	if r.Text == "" {
		return
	}
	r.item = itemOf(e, r.Text)
	s.Reply, s.Answered = r, !r.narrates
	for _, choice := range directive.Choices(e.Text) {
		s.rule(e, choice, ByAssistant)
	}
}

func (s *state) edit(e event.Event) {
	if e.Path == "" || e.Exit != nil && *e.Exit != 0 {
		return
	}
	s.Reply.Steps = nil
	file := itemOf(e, prose.Clip(e.Path, maxItem))
	if len(s.Files) == maxFiles && !slices.ContainsFunc(s.Files, func(f item) bool { return f.Text == file.Text }) {
		s.MoreFiles++
	}
	isNew := !slices.ContainsFunc(s.Files, func(f item) bool { return f.Text == file.Text && f.Session == s.Session })
	s.Files = push(s.Files, file, maxFiles)
	for i := range s.Done {
		s.Done[i].Outdated = true
	}
	for i := range s.Errors {
		if f := &s.Errors[i]; f.Status != Resolved {
			f.edited(file)
		}
	}
	for _, r := range s.Decisions {
		if isNew && r.Status != Reverted {
			s.effects.about(r, file)
		}
	}
}

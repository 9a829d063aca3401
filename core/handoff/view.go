package handoff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecc/core/english/prose"
	"ecc/core/store"
)

// Tier1 is the fold alone, with no model.
const Tier1 = "tier1"

// Empty is the handoff of a session in which nothing has happened.
func Empty(session string) Handoff { return (&state{Session: session}).view() }

// Plain returns a session's handoff by the rules alone.
func (r *Reader) Plain(session string) (Handoff, error) {
	loaded, err := r.load(session, 0)
	if err != nil {
		return Handoff{}, err
	}
	s := *loaded
	if i := slices.IndexFunc(s.Errors, func(f fault) bool { return f.Status != Resolved }); i >= 0 {
		// Sessions that worked since may have seen it pass, and may not have been folded.
		if _, err := r.foldOthers("behind", s.Worktree, store.Time(s.Errors[i].At), append(slices.Clone(s.Lineage), s.Session)); err != nil {
			return Handoff{}, err
		}
	}
	if s.Errors, err = r.settleElsewhere(&s); err != nil {
		return Handoff{}, err
	}
	if len(s.Lineage) > 0 && s.task().Session == s.Session {
		parallel, err := store.All[string](r.db, queries.Named("parallel"), store.Args{"sessions": s.Lineage, "time": s.First.Time, "seq": s.First.Seq})
		if err != nil {
			return Handoff{}, err
		}
		s.disown(parallel)
	}
	return s.view(), nil
}

// disown gives back the work of sessions that turned out to run alongside this one and not before it.
// Decisions and failing checks stay, since they hold for the whole worktree.
func (s *state) disown(sessions []string) {
	theirs := func(it item) bool { return slices.Contains(sessions, it.Session) }
	s.Requests = slices.DeleteFunc(slices.Clone(s.Requests), func(r request) bool { return theirs(r.item) })
	s.Todos = slices.DeleteFunc(slices.Clone(s.Todos), func(t todo) bool { return theirs(t.item) })
	s.Files = slices.DeleteFunc(slices.Clone(s.Files), theirs)
	s.Done = slices.DeleteFunc(slices.Clone(s.Done), func(d deed) bool { return theirs(d.item) })
	s.Lineage = slices.DeleteFunc(slices.Clone(s.Lineage), func(id string) bool { return slices.Contains(sessions, id) })
}

func (s *state) view() Handoff {
	h := Handoff{
		Session: s.Session, Assistant: s.Assistant, Time: store.Time(s.Active.Time), Tier: Tier1, Lineage: s.Lineage,
		Offer: s.Answer.To, TurnEnded: s.Answered, Omitted: s.Omitted, MoreFiles: s.MoreFiles, Origins: map[string]Origin{},
		NextSteps: []string{}, Decisions: []Decision{}, Errors: []Error{}, Files: []string{},
		OpenQuestions: []string{}, Requests: []string{}, Done: []string{},
	}
	h.Answer, h.LastPrompt, h.LastReply = h.quote(s.Answer.item), h.quote(s.Prompt), h.quote(s.Reply.item)
	h.AnswerIsLast = h.Answer != "" && s.Answer.Event == s.Prompt.Event
	for i, r := range s.Requests {
		if task := s.task(); r.Goal && r.Session == task.Session && !task.Weak || task.Weak && !r.Weak {
			h.Goal = r.Text
		}
		if h.Task = h.quote(r.item); i < len(s.Requests)-1 {
			h.Requests = append(h.Requests, r.Text)
		}
	}
	for _, r := range s.Decisions {
		h.Decisions = append(h.Decisions, Decision{h.quote(r.item), r.Status, r.By, r.Events, r.After, float64(r.value())})
	}
	for _, file := range slices.Backward(s.Files) {
		h.Files = append(h.Files, h.quote(file))
	}
	for _, question := range s.Reply.Questions {
		h.OpenQuestions = append(h.OpenQuestions, h.quote(item{question, s.Reply.Origin}))
	}
	s.viewWork(&h)
	h.Headline = headline(h)
	return h
}

// viewWork fills in the errors, what is done, the next steps and the status. Only open work is ever a next step.
func (s *state) viewWork(h *Handoff) {
	todos := func(status string) (list []string) {
		for _, t := range s.Todos {
			if t.Status == status {
				t.Left = t.open() && s.task().Prompt > s.Listed && s.Prompts-s.Listed >= staleAfter
				list = append(list, h.quote(t.item))
			}
		}
		return list
	}
	var repairs, rechecks, stated []string
	for _, f := range s.Errors {
		e := Error{Text: h.quote(item{f.describe(), f.Origin}), Status: f.Status, Events: f.Events, Edited: texts(tail(f.Edits, f.Fresh))}
		switch {
		case f.Status == Resolved:
		case s.isStale(f):
			e.CommitsSince = f.Commits
			rechecks = append(rechecks, h.quote(item{"Run `" + f.Failure.Command() + "` to see whether it still fails", f.Origin}))
		default:
			repairs = append(repairs, h.quote(item{"Get `" + f.Failure.Command() + "` to pass", f.Origin}))
		}
		h.Errors = append(h.Errors, e)
	}
	slices.Reverse(repairs)
	for _, step := range s.Reply.Steps {
		stated = append(stated, h.quote(item{step, s.Reply.Origin}))
	}
	doing, pending := todos("in_progress"), todos("pending")
	h.NextSteps = append(h.NextSteps, slices.Concat(doing, slices.Compact(repairs), pending, stated, slices.Compact(rechecks))...)
	h.Done = append(h.Done, todos("completed")...)
	for _, done := range s.Done {
		h.Done = append(h.Done, h.quote(done.describe()))
	}
	switch {
	case s.First == (position{}):
		h.Status = Idle
	case len(repairs) > 0:
		h.Status = Blocked
	case s.Answered && len(h.NextSteps) == 0:
		h.Status = Answered
	default:
		h.Status = InProgress
	}
}

// quote notes where an item came from and returns its text.
func (h *Handoff) quote(it item) string {
	if it.Text != "" {
		h.Origins[it.Text] = it.Origin
	}
	return it.Text
}

// headline says in one sentence what was asked and what is open.
func headline(h Handoff) string {
	const maxSubject, maxFailure = 160, 120 // bytes
	subject := h.Task
	if subject == "" && len(h.Files) > 0 {
		subject = "Changes to " + strings.Join(h.Files[:min(len(h.Files), 3)], ", ")
	}
	subject = prose.Clip(cmp.Or(subject, h.LastReply), maxSubject)
	var notes []string
	open := slices.DeleteFunc(slices.Clone(h.Errors), func(e Error) bool { return e.Status == Resolved })
	if len(open) > 0 {
		last, label := open[len(open)-1], "failing: "
		if last.CommitsSince > 0 {
			label = "failed earlier, not run since: "
		}
		notes = append(notes, label+prose.Clip(last.Text, maxFailure))
	}
	if more := len(h.NextSteps) - min(len(open), 1); more > 0 {
		notes = append(notes, fmt.Sprintf("open steps: %d", more))
	}
	if len(notes) == 0 {
		return subject
	}
	return strings.TrimSpace(subject + " (" + strings.Join(notes, "; ") + ")")
}

package handoff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecc/core/event"
	"ecc/core/store"
	"ecc/internal/text"
)

// Tier1 is the fold alone, with no model.
const Tier1 = "tier1"

// leftAfter is how many prompts of other work it takes before nobody knows whether a to-do is still wanted.
const leftAfter = 3

// Empty is the handoff of a session in which nothing has happened.
func Empty(session string) Handoff { return (&state{Session: session}).view().Handoff }

// Plain returns a session's work by the rules alone.
func (r *Reader) Plain(session string) (Work, error) {
	loaded, err := r.loadOrGlance(session)
	if err != nil {
		return Work{}, err
	}
	s := loaded.clone()
	s.endTurn()
	if err := r.settleElsewhere(s); err != nil {
		return Work{}, err
	}
	if len(s.Lineage) > 0 && s.task().Session == s.Session {
		parallel, err := store.All[string](r.db, queries.Named("parallel"), store.Args{"sessions": s.Lineage, "time": s.First.Time, "seq": s.First.Seq})
		if err != nil {
			return Work{}, err
		}
		// They turned out to run alongside this one, and not before it.
		s.disown(func(session string) bool { return slices.Contains(parallel, session) })
	}
	return s.view(), nil
}

// Choices returns the decisions that a session knows of, oldest first.
func (r *Reader) Choices(session string) ([]Choice, error) {
	s, err := r.loadOrGlance(session)
	if err != nil {
		return nil, err
	}
	return s.Decisions, nil
}

// clone copies all that ending a turn or disowning would change.
func (s *state) clone() *state {
	c := *s
	c.Lineage = slices.Clone(s.Lineage)
	c.Requests = slices.Clone(s.Requests)
	c.FollowUps = slices.Clone(s.FollowUps)
	c.Quotes = s.Quotes.Clone()
	c.Errors = slices.Clone(s.Errors)
	c.Todos = slices.Clone(s.Todos)
	c.Files = slices.Clone(s.Files)
	c.Done = slices.Clone(s.Done)
	return &c
}

func (s *state) view() Work {
	usesTool := s.LastKind == event.Edit || s.LastKind == event.Command || s.LastKind == event.Todo
	w := Work{
		Handoff: Handoff{
			Session: s.Session, Assistant: s.Assistant, Branch: s.Branch, Time: store.Time(s.Active.Time), Omitted: s.Omitted, Tier: Tier1,
			NextSteps: []string{}, Decisions: []Decision{}, Errors: []Error{}, Files: []string{},
			OpenQuestions: []string{}, Requests: []string{}, Done: []string{},
		},
		Uncommitted: s.Uncommitted, MoreFiles: s.MoreFiles, CutOff: usesTool && !s.Stopped, CutShort: s.CutShort,
		Quotes: s.Quotes, Lineage: s.Lineage, Incomplete: s.incomplete,
	}
	s.viewConversation(&w)
	s.viewTodos(&w)
	s.viewErrors(&w)
	s.viewDone(&w)
	for _, file := range slices.Backward(s.Files) {
		w.Changed = append(w.Changed, file)
		w.Files = append(w.Files, w.tell("files", file))
	}
	turnEnded := s.Stopped || s.LastKind == event.Reply && !s.Reply.Announces
	switch {
	case s.First == (position{}):
		w.Status = Idle
	case len(w.Failing) > 0:
		w.Status = Blocked
	case turnEnded && s.CutShort == "" && len(w.NextSteps) == 0:
		w.Status = Answered
	default:
		w.Status = InProgress
	}
	w.Headline = w.headline()
	return w
}

// tell returns an item's text for a field of the handoff, and notes if it was inherited.
func (h *Handoff) tell(field string, it Item) string {
	if it.Text != "" && it.Session != h.Session {
		h.Inherited = append(h.Inherited, Inherited{Field: field, Text: it.Text, Session: it.Session})
	}
	return it.Text
}

func (s *state) viewConversation(w *Work) {
	task := s.task()
	w.Opening, w.OpeningIsPlan = s.Goal.Item, s.Goal.IsPlan
	w.Request, w.FollowUps = task.Item, s.FollowUps
	w.Goal = w.tell("goal", s.Goal.Item)
	w.Task = w.tell("task", task.Item)
	if task.After != "" { // The brief needs no such help, since it quotes the conversation.
		w.Task += " (after the assistant said: " + task.After + ")"
	}
	if len(s.FollowUps) > 0 {
		then := " Then: " + strings.Join(texts(s.FollowUps), " Then: ")
		w.Task = text.Clip(w.Task, max(maxItem, maxTask-len(then))) + then
	}
	earlier := s.Requests[:max(0, len(s.Requests)-1)]
	if s.Goal.Text != "" && !slices.Contains(s.Requests, s.Goal) && s.Goal.Text != task.Text {
		earlier = append([]request{s.Goal}, earlier...)
	}
	for _, r := range earlier {
		w.Requests = append(w.Requests, w.tell("earlier_requests", r.Item))
	}
	if s.Turn.Said.Event != task.Event {
		w.LastPrompt = w.tell("last_prompt", s.Turn.Said)
	}
	if s.Reply.Time >= task.Time {
		w.LastReply = w.tell("last_reply", s.Reply.Item)
	}
	for _, question := range s.Reply.Questions {
		w.OpenQuestions = append(w.OpenQuestions, w.tell("open_questions", s.Reply.saying(question)))
	}
	for _, c := range s.Decisions {
		w.Decisions = append(w.Decisions, Decision{Text: w.tell("decisions", c.Item), Status: c.Status, By: c.By, Events: c.Events, After: c.After})
	}
}

func (s *state) viewTodos(w *Work) {
	wereLeft := s.task().Turn > s.Listed && s.Turn.Number-s.Listed >= leftAfter
	for _, status := range []string{todoInProgress, todoPending} {
		for _, t := range s.Todos {
			switch {
			case t.Status != status:
			case wereLeft:
				w.LeftTodos = append(w.LeftTodos, t.Item)
			default:
				w.Todos = append(w.Todos, t.Item)
				w.NextSteps = append(w.NextSteps, w.tell("next_steps", t.Item))
			}
		}
	}
}

func (s *state) viewErrors(w *Work) {
	for _, f := range s.Errors {
		it := f.saying(f.describe())
		e := Error{Text: w.tell("errors", it), Status: f.Status, Events: f.Events}
		switch {
		case f.Status == Resolved:
		case f.isProgram():
			e.Status = Past
			if f.Turn == s.Turn.Number && f.At == s.Active.Time {
				w.Failed = append(w.Failed, it)
			}
		case f.Overtaken:
			e.Status = Past
			if !f.ToolPassed {
				w.Failed = append(w.Failed, it)
			}
		default:
			w.Failing = append(w.Failing, it.saying(it.Text+f.remarks()))
		}
		w.Errors = append(w.Errors, e)
	}
	slices.Reverse(w.Failing)
	slices.Reverse(w.Failed)
}

func (s *state) viewDone(w *Work) {
	for _, t := range s.Todos {
		if t.Status == todoCompleted {
			w.Done = append(w.Done, w.tell("done", t.Item))
		}
	}
	for _, done := range s.Done {
		w.Done = append(w.Done, w.tell("done", done.describe()))
		switch {
		case done.isCommit():
			w.Commits = append(w.Commits, done.Item)
		case done.Tool != "" && !done.Outdated:
			w.Passed = done.Item
		case done.Program && s.LastKind != event.Reply && done.Time >= max(s.Reply.Time, s.Turn.Said.Time):
			w.Ran = append(w.Ran, done.Item)
		}
	}
	slices.Reverse(w.Commits)
}

// HasOwnTask reports whether the session was asked for something itself, and did not only go on with another's work.
func (w Work) HasOwnTask() bool { return w.Request.Text != "" && w.Request.Session == w.Session }

// headline says in one sentence what the session itself was asked, and what is open.
func (w Work) headline() string {
	const maxSubject, maxFailure, firstFiles = 160, 120, 3
	subject := w.Request.Text
	if subject == "" && len(w.Files) > 0 {
		subject = "Changes to " + strings.Join(w.Files[:min(len(w.Files), firstFiles)], ", ")
	}
	subject = text.Clip(cmp.Or(subject, w.LastReply), maxSubject)
	if w.Request.Text != "" && !w.HasOwnTask() {
		subject = "Continued: " + subject
		if own := slices.IndexFunc(w.FollowUps, func(it Item) bool { return it.Session == w.Session }); own >= 0 {
			subject = text.Clip(w.FollowUps[own].Text, maxSubject)
		}
	}
	var notes []string
	if len(w.Failing) > 0 {
		notes = append(notes, "failing: "+text.Clip(w.Failing[0].Text, maxFailure))
	}
	if len(w.NextSteps) > 0 {
		notes = append(notes, fmt.Sprintf("open steps: %d", len(w.NextSteps)))
	}
	if len(notes) == 0 {
		return subject
	}
	return strings.TrimSpace(subject + " (" + strings.Join(notes, "; ") + ")")
}

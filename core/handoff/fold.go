package handoff

import (
	"slices"

	"ecc/core/event"
	"ecc/core/handoff/quote"
	"ecc/internal/text"
)

// workKinds are the events that say something about the work. What was read, a tool's result and a message
// do not, so nothing can enter a handoff through them.
var workKinds = []string{event.Prompt, event.Reply, event.Plan, event.Answer, event.Edit, event.Command, event.Todo}

// apply folds in the next event.
func (s *state) apply(e event.Event) {
	s.Last = positionOf(e)
	switch e.Kind {
	case event.Stop:
		s.stop(e)
		return
	case event.Finding:
		s.usedTool()
		s.quote(e, quote.Finding, e.Text, "")
		return
	case event.Read, event.Tool:
		s.usedTool()
		return
	case event.Prompt:
		s.prompt(e)
	case event.Plan:
		s.plan(e)
	case event.Answer:
		s.answer(e)
	case event.Reply:
		s.reply(e)
	case event.Edit:
		s.edit(e)
	case event.Command:
		s.command(e)
	case event.Todo:
		s.todo(e)
	}
	if s.First == (position{}) {
		s.First = s.Last
	}
	s.Active = s.Last
	s.Worktree = e.Worktree
	s.LastKind = e.Kind
	s.Stopped = false
	s.CutShort = ""
	if e.Assistant != "" {
		s.Assistant = e.Assistant
	}
	if e.Branch != "" {
		s.Branch = e.Branch
	}
}

// stop ends the turn. Some hosts report a plain end too, after the one that has the reason.
func (s *state) stop(e event.Event) {
	s.Stopped = true
	if slices.Contains([]string{event.Interrupted, event.Limit, event.Error}, e.Text) {
		s.CutShort = e.Text
	}
}

func (s *state) edit(e event.Event) {
	s.usedTool()
	failed := e.Exit != nil && *e.Exit != 0
	if e.Path == "" || failed {
		return
	}
	file := itemOf(e, text.Clip(e.Path, maxItem))
	isFile := func(old Item) bool { return old.Text == file.Text }
	known := slices.IndexFunc(s.Files, isFile)
	if known < 0 && len(s.Files) == maxFiles {
		s.MoreFiles++
	}
	if !slices.ContainsFunc(tail(s.Files, s.Uncommitted), isFile) {
		s.Uncommitted = min(s.Uncommitted+1, maxFiles)
	}
	if known < 0 || s.Files[known].Session != s.Session {
		for _, choice := range s.Decisions {
			if choice.Status != Reverted {
				s.effects.about(choice, file)
			}
		}
	}
	s.Files = push(s.Files, file, maxFiles)
	if e.Item == event.Staged { // The change itself may be older than any check.
		return
	}
	s.Turn.Edited = true
	s.Turn.echo(e.Path)
	for i := range s.Done {
		s.Done[i].Outdated = true
	}
	for i := range s.Errors {
		if f := &s.Errors[i]; f.Status != Resolved {
			f.edited(file)
		}
	}
}

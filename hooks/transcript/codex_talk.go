package transcript

import (
	"strings"

	"ecc/hooks/activity"
)

// codexTalk is where the conversation in a Codex transcript stands.
type codexTalk struct {
	lastSaid string // The kind and text of the last message.
	// shown is set once the file has given a prompt as the person saw it. Until
	// then the model's side, which also holds the host's own messages, is all there is.
	shown bool
	// unshown is the last message in the person's place on the model's side. It is
	// their prompt if the model answers it, since the host's own come first.
	unshown   string
	proposed  string // The plan that the next prompt may approve.
	unsaid    bool   // It has not been recorded as a reply yet.
	reviewing bool   // Codex writes the prompts of a review itself.
}

func (c *codex) modelMessage(role, text string) {
	switch {
	case role == "assistant":
		c.settlePrompt()
		if !c.talk.shown {
			c.reply(text)
		}
		c.settlePlan()
	case role == "user" && !c.talk.shown && activity.Words(text) != "":
		c.talk.unshown = text
	case role == "user":
		c.out.add(activity.Notified(text)...)
	}
}

// settlePrompt records the prompt of a file that has only the model's side.
func (c *codex) settlePrompt() {
	if text := c.talk.unshown; text != "" {
		c.talk.unshown = ""
		c.prompt(text)
	}
}

func (c *codex) shownPrompt(text string) {
	c.talk.shown = true
	c.talk.unshown = ""
	c.prompt(text)
}

func (c *codex) prompt(text string) {
	c.settlePlan()
	var events []activity.Event
	switch {
	case activity.Words(text) == "":
		c.turns.add(nil)
		return
	case c.talk.reviewing:
		events = activity.Automatic(text, c.turn)
	case c.talk.proposed != "" && activity.ApprovesPlan(text):
		events = activity.Said(activity.Plan, c.talk.proposed, c.turn)
	default:
		events = activity.Said(activity.Prompt, text, c.turn)
	}
	if events = c.said(events); len(events) > 0 {
		c.turns.add(events)
	}
	c.talk.proposed = ""
}

func (c *codex) reply(text string) {
	c.settlePrompt()
	if plan := activity.ProposedPlan(text); plan != "" {
		c.talk.proposed = plan
		c.talk.unsaid = false
	}
	c.said(activity.Said(activity.Reply, text, c.turn))
	c.settlePlan()
}

// propose notes a plan that Codex has taken out of its message. The words that lead up to it come later in the file.
func (c *codex) propose(plan string) {
	if plan = strings.TrimSpace(plan); plan != c.talk.proposed {
		c.talk.proposed = plan
		c.talk.unsaid = true
	}
}

// settlePlan records a proposed plan as a reply, which it stays unless it is approved.
func (c *codex) settlePlan() {
	if c.talk.unsaid {
		c.talk.unsaid = false
		c.said(activity.Said(activity.Reply, c.talk.proposed, c.turn))
	}
}

// said records and returns messages, unless the file is telling of one a second time.
func (c *codex) said(events []activity.Event) (recorded []activity.Event) {
	for _, e := range events {
		if said := e.Kind + " " + strings.Join(strings.Fields(e.Text+" "+e.Output), " "); said != c.talk.lastSaid {
			c.talk.lastSaid = said
			recorded = append(recorded, c.out.named(e))
		}
	}
	c.out.add(recorded...)
	return recorded
}

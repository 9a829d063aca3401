package activity

import "strings"

// planPrompts are the prompts with which a host hands an approved plan to a model.
// The plan follows the opening's last words.
var planPrompts = []struct{ opening, lastWords, footer string }{
	{ // Claude Code, after it has cleared the context.
		opening: "Implement the following plan:\n\n",
		footer:  "\n\nIf you need specific details from before exiting plan mode",
	},
	{ // Codex, likewise.
		opening:   "A previous agent produced the plan below",
		lastWords: "implementation and verification.",
	},
	{opening: "PLEASE IMPLEMENT THIS PLAN:"}, // Codex's app.
}

const (
	// planFeedback comes before what the person typed when approving a plan in Claude Code.
	planFeedback = "\n\nUser feedback on this plan: "
	// codexApproval is what Codex sends for "Yes, implement this plan".
	codexApproval = "Implement the plan."
)

// handedPlan returns the events of a prompt that hands over a plan, or nil for any other prompt.
func handedPlan(prompt string) []Event {
	for _, form := range planPrompts {
		rest, opens := strings.CutPrefix(prompt, form.opening)
		if !opens {
			continue
		}
		_, rest, _ = strings.Cut(rest, form.lastWords)
		plan, feedback, _ := strings.Cut(rest, planFeedback)
		if form.footer != "" {
			plan, _, _ = strings.Cut(plan, form.footer)
		}
		return append(spoken(Plan, plan), spoken(Prompt, feedback)...)
	}
	return nil
}

// exitPlanMode reads the tool with which Claude Code asks for a plan's approval.
// The response has the plan as the person may have edited it.
func (c Call) exitPlanMode() []Event {
	if c.Failed {
		return c.other()
	}
	if plan := c.Response.Get("plan").Str; plan != "" {
		return spoken(Plan, plan)
	}
	return spoken(Plan, c.Input.Get("plan").Str)
}

// isPlanDraft reports whether the call's file is one in which Claude Code drafts a plan, outside the project.
func (c Call) isPlanDraft() bool {
	home, _, isDraft := strings.Cut(Slashed(c.path()), "/.claude/plans/")
	return isDraft && home != Slashed(c.Dir)
}

// ProposedPlan returns the plan that a message of Codex's proposes, or "".
func ProposedPlan(message string) string {
	_, plan, _, _ := cutElement(message, "proposed_plan")
	return strings.TrimSpace(plan)
}

// ApprovesPlan reports whether a prompt is Codex's order to carry out the plan that it last proposed.
func ApprovesPlan(prompt string) bool { return Words(prompt) == codexApproval }

package activity

import (
	"cmp"
	"strings"
)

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

// cursorPlan reads the tool with which Cursor shows a plan. Nothing says whether it was approved.
func (c Call) cursorPlan() []Event { return spoken(Reply, c.Input.Get("plan").Str) }

// planRefusals are how Gemini CLI and Copilot put their own words around the person's reason.
var planRefusals = []struct{ opening, footer string }{
	{"Plan rejected. User feedback:", "\n\nThe plan is stored at: "},
	{"Plan not approved. User feedback:", "\n\nPlease update the plan"},
}

// planVerdict reads the tool with which Gemini CLI and Copilot ask for a plan's approval. It succeeds whatever the person says.
func (c Call) planVerdict() []Event {
	plan := cmp.Or(c.Plan, c.Input.Get("summary").Str)
	if strings.HasPrefix(c.Output, "Plan approved") && plan != "" {
		return spoken(Plan, plan)
	}
	for _, form := range planRefusals {
		if reason, found := strings.CutPrefix(c.Output, form.opening); found {
			reason, _, _ = strings.Cut(reason, form.footer)
			return spoken(Prompt, reason)
		}
	}
	return c.other()
}

// ApprovedPlanFile returns the file that Gemini CLI names when a plan is approved, or "".
func (c Call) ApprovedPlanFile() string {
	_, rest, _ := strings.Cut(c.Output, "The approved implementation plan is stored at: ")
	file := strings.TrimSpace(firstLine(rest))
	if c.Name != "exit_plan_mode" || baseName(file) != baseName(c.Input.Get("plan_filename").Str) {
		return ""
	}
	return file
}

// isPlanDraft reports whether the call's file is one in which an assistant drafts a plan, outside the project.
func (c Call) isPlanDraft() bool {
	file := Slashed(cmp.Or(c.File, c.path()))
	home, _, isClaudes := strings.Cut(file, "/.claude/plans/")
	_, inGemini, _ := strings.Cut(file, "/.gemini/tmp/")
	return isClaudes && home != Slashed(c.Dir) || strings.Contains(inGemini, "/plans/") || IsCopilotPlan(file)
}

// IsCopilotPlan reports whether a file is where Copilot keeps a session's plan.
func IsCopilotPlan(file string) bool {
	return strings.Contains(Slashed(file), "/session-state/") && baseName(file) == "plan.md"
}

// ProposedPlan returns the plan that a message of Codex's proposes, or "".
func ProposedPlan(message string) string {
	_, plan, _, _ := cutElement(message, "proposed_plan")
	return strings.TrimSpace(plan)
}

// ApprovesPlan reports whether a prompt is Codex's order to carry out the plan that it last proposed.
func ApprovesPlan(prompt string) bool { return Words(prompt) == codexApproval }

package activity

import (
	"slices"
	"strings"
)

// refusals begin the errors of calls that never ran.
var refusals = []string{
	"The user doesn't want to ", "[Request interrupted by user", "Cancelled: ", "Sibling tool call errored",
	"Permission to use ", "Permission for this ", "[Operation Cancelled]", "The user rejected ", "Error: The user rejected ",
	"Tool execution aborted", "aborted by user", "exec command rejected by user", "patch rejected by user",
}

// reasonLabels come before what the person typed when refusing: in Claude Code, and in OpenCode and Kilo.
var reasonLabels = []string{"the user said:\n", "with the following feedback: "}

const (
	// reasonFooter and clarifying are Claude Code's own words, after the person's or in their place.
	reasonFooter = "\n\nNote: The user's next message"
	clarifying   = "The user wants to clarify these questions."
)

// refused reports whether the person or the host stopped the call, which says
// nothing about the code and so is not a failure.
func (c Call) refused() bool {
	return c.Denied || c.Failed && isRefusal(c.Output)
}

func isRefusal(output string) bool {
	return slices.ContainsFunc(refusals, func(refusal string) bool { return strings.HasPrefix(output, refusal) })
}

// refusal is what was said around a refused call: a plan that was only proposed, and the person's reason.
func (c Call) refusal() []Event {
	var events []Event
	if c.Name == "ExitPlanMode" {
		events = spoken(Reply, c.Input.Get("plan").Str)
	}
	if c.Typed && !isRefusal(c.Output) {
		return append(events, spoken(Prompt, c.Output)...)
	}
	for _, label := range reasonLabels {
		if _, reason, found := strings.Cut(c.Output, label); found && !strings.HasPrefix(reason, clarifying) {
			reason, _, _ = strings.Cut(reason, reasonFooter)
			return append(events, spoken(Prompt, reason)...)
		}
	}
	return events
}

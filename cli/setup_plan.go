package cli

import (
	"errors"
	"fmt"
	"strings"

	"ecc/hooks/wiring"
	"ecc/internal/text"
)

// previewPlan prints what setup or uninstall would change. retry is that command.
func previewPlan(plan *wiring.Plan, retry string) error {
	if len(plan.Changes()) == 0 {
		say("No assistant's config would change.")
	}
	fmt.Print(text.Printable(plan.Diff()))
	return planProblems(plan, retry)
}

func applyPlan(plan *wiring.Plan) error {
	if err := plan.Apply(); err != nil {
		return err
	}
	if len(plan.Changes()) == 0 {
		say("No assistant's config was changed.")
	}
	for _, change := range plan.Changes() {
		say("  %sd %s", change.Action, change.Path)
	}
	return nil
}

// planProblems names each file that was left alone.
func planProblems(plan *wiring.Plan, retry string) error {
	var problems []string
	for _, problem := range plan.Problems {
		fix := "mend it and run " + retry + " again"
		if problem.Snippet != "" {
			fix += ", or merge " + problem.Snippet + " by hand"
		}
		problems = append(problems, fmt.Sprintf("%v (%s)", problem, fix))
	}
	if len(problems) == 0 {
		return nil
	}
	return errors.New(strings.Join(problems, "\necc: "))
}

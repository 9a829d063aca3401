package note

import (
	"cmp"
	"fmt"
	"strings"

	"ecc/core/event/markup"
	"ecc/core/store"
)

// Characters of a summary, a reason and a label in a Line. The id leads to the rest.
const (
	lineSummary = 400
	lineReason  = 200
	lineLabel   = 80
)

// Line returns the note as one line that is safe to inject, such as
//
//	[n-k3j5w2mzq7xa] rule: Use pnpm — reason: it is strict (codex, 3 days ago, unreviewed, stale: package.json changed)
func (n Note) Line(now store.Time) string {
	origin := "origin unknown"
	if n.Reviewed {
		origin = "user"
	}
	labels := []string{cmp.Or(n.Assistant, origin), markup.Age(now.Sub(n.Time))}
	if n.Personal {
		labels = append(labels, "personal")
	}
	if !n.Live() {
		labels = append(labels, n.Status)
	}
	if !n.Reviewed {
		labels = append(labels, "unreviewed")
	}
	if len(n.Stale) > 0 {
		labels = append(labels, fmt.Sprintf("stale: %s %s", n.Stale[0].Path, n.Stale[0].State))
	}
	for _, pair := range n.Disputes {
		verb, other := "conflicts with ", pair.Newer
		if pair.Suspect != "" {
			verb = "may conflict with "
		}
		if other == n.ID {
			other = pair.Older
		}
		labels = append(labels, verb+other)
	}
	for i, label := range labels {
		labels[i] = markup.Line(label, lineLabel)
	}
	n.Summary, n.Reason = markup.Line(n.Summary, lineSummary), markup.Line(n.Reason, lineReason)
	return fmt.Sprintf("[%s] %s: %s (%s)", n.ID, n.Type, n.Stated(), strings.Join(labels, ", "))
}

// Stated returns the summary with the reason for it, unless there is none or the summary has it.
func (n Note) Stated() string {
	if strings.Contains(n.Summary, n.Reason) {
		return n.Summary
	}
	return n.Summary + " — reason: " + n.Reason
}

// Text is what search sees of the note: its summary, detail, reason, tags and references.
func (n Note) Text() string {
	parts := []string{n.Summary, n.Detail, n.Reason, strings.Join(n.Tags, " ")}
	for _, ref := range n.Refs {
		parts = append(parts, ref.Path)
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

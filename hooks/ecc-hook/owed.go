package main

import (
	"os"
	"slices"

	"ecc/hooks"
	"ecc/hooks/activity"
	"ecc/internal/project"
)

// owedFolder has a file for each session that is to get its brief at a later hook, as when it was compacted
// by a host with no hook afterwards. A file works while the database is locked, costs the
// other hooks one system call, and can be removed by only one of them.
const owedFolder = project.OwedFolder

// trackOwedBrief notes a compaction, and makes the session's next prompt or tool
// call the start that the host left out, so that it gets the brief again.
func (at *place) trackOwedBrief(report *hooks.Report) error {
	name := owedFolder + "/" + activity.Digest(report.Session)
	if report.BriefLater && report.Has(activity.Start) {
		return at.project.Private().Replace(name, []byte("startup"))
	}
	if report.BriefLater {
		return at.project.Private().Replace(name, nil)
	}
	next := report.Events[len(report.Events)-1]
	if report.Silent || next.Kind == activity.Reply || next.Kind == activity.Stop {
		return nil
	}
	source, err := os.ReadFile(at.project.Private().Path(name))
	owed := err == nil && os.Remove(at.project.Private().Path(name)) == nil
	if !owed || report.Has(activity.Start, activity.End) {
		return nil
	}
	start := activity.Event{Kind: activity.Start, Text: "compact", Session: next.Session, Assistant: next.Assistant, Time: next.Time}
	if string(source) == "startup" {
		start.Text = "startup"
	}
	report.Events = slices.Insert(report.Events, 0, start.Named(next.Key))
	return nil
}
